models:
  - name: basketry__alternatives
    description: >-
      One row per item and rank: what else its buyers buy in its category, on visits without it. For the whole at
      level `item`, however rare the item. Needs `basketry_customer_id` and `basketry_levels`.
    config: {meta: {feature: alternatives}}
    data_tests:
      - basketry.valid_rows:
          name: basketry__alternatives_has_valid_rows
          arguments:
            key: [item_key, alternative_item_key]
            condition: rank >= 1 and share > 0 and share <= 1 and item_key != alternative_item_key
      - basketry.within_item_counts:
          name: basketry__alternatives_fit_their_items
          arguments:
            keys: [item_key, alternative_item_key]
            counts: {shared_customer_count: customer_count - exclusive_customer_count}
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
      - name: item_key
        data_type: string
        description: Key of the item. Joins to `basketry__items`.
      - name: item_id
        data_type: string
        description: Id of the item.
      - name: item_name
        data_type: string
        description: Name of the item.
      - name: category
        data_type: string
        description: The category of both items, at the first of `basketry_levels`.
      - name: rank
        data_type: int
        description: 1 for the most shared customers, up to `basketry_top_n`.
      - name: alternative_item_key
        data_type: string
        description: Key of the alternative. Joins to `basketry__items`.
      - name: alternative_item_id
        data_type: string
        description: Id of the alternative.
      - name: alternative_item_name
        data_type: string
        description: Name of the alternative.
      - name: shared_customer_count
        data_type: bigint
        description: Buyers of the item who bought the alternative on a visit without the item.
      - name: share
        data_type: double
        description: Their share of the item's buyers who have a customer id.
      - name: is_exhaustive
        data_type: boolean
        description: >-
          Every item of the category was tried. False where customers buy so many of them that only the most
          widely bought were, 50 at least. The counts are exact either way.
