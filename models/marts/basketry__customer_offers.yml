models:
  - name: basketry__customer_offers
    description: >-
      One row per customer and rank: the items most likely to be on their next visit. For the whole at level
      `item`. Needs `basketry_customer_id` and `basketry_ordered_at`. The only mart with customer ids.
    config: {meta: {feature: visits}}
    data_tests:
      - basketry.valid_rows:
          name: basketry__customer_offers_has_valid_rows
          arguments:
            key: [customer_id, item_key]
            condition: rank >= 1 and score >= 0 and (is_repeat or last_bought_at is null)
      - basketry.offers_match_baskets:
          name: basketry__customer_offers_match_baskets
    columns:
      - name: segment
        data_type: string
        description: '{{ doc("basketry_segment") }}'
      - name: level
        data_type: string
        description: '{{ doc("basketry_level") }}'
      - name: scope_id
        data_type: string
        description: '{{ doc("basketry_scope_id") }}'
      - name: build_id
        data_type: string
        description: '{{ doc("basketry_build_id") }}'
      - name: customer_id
        data_type: string
        description: The customer id, trimmed, as text. Personal data.
      - name: rank
        data_type: int
        description: 1 for the best, up to `basketry_top_n`.
      - name: item_key
        data_type: string
        description: Key of the offered item. Joins to `basketry__items`.
      - name: item_id
        data_type: string
        description: Id of the offered item.
      - name: item_name
        data_type: string
        description: Name of the offered item.
      - name: score
        data_type: double
        description: Higher is better. It orders one customer's list, and is not a probability.
      - name: is_repeat
        data_type: boolean
        description: The customer has bought the item before.
      - name: last_bought_at
        data_type: timestamp
        description: When they last did. Null for an item that is new to them.
      - name: reason
        data_type: string
        description: >-
          The counts behind the offer: `bought on 7 of their 23 visits`, `bought on their only visit` or `new to
          them; in 412 of all 3,000 baskets`.
