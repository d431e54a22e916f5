models:
  - name: basketry__pairs
    description: One row per frequent pair and direction, with no confidence or lift filter.
    data_tests:
      - basketry.valid_rows:
          name: basketry__pairs_has_valid_rows
          arguments:
            key: [item_key, other_item_key]
            condition: >-
              support > 0 and support <= confidence and confidence <= 1 and lift > 0 and item_key !=
              other_item_key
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
        description: Key of the item in its scope. Joins to `basketry__items`.
      - name: item_id
        data_type: string
        description: The item id, trimmed, as text.
      - name: item_name
        data_type: string
        description: >-
          Display name: the most frequent name of the id, or the id itself.
      - name: other_item_key
        data_type: string
        description: Key of the other item.
      - name: other_item_id
        data_type: string
        description: Id of the other item.
      - name: other_item_name
        data_type: string
        description: Name of the other item.
      - name: basket_count
        data_type: bigint
        description: Baskets that hold both items.
      - name: support
        data_type: double
        description: '{{ doc("basketry_support") }}'
      - name: confidence
        data_type: double
        description: Share of the item's baskets that also hold the other item.
      - name: lift
        data_type: double
        description: '{{ doc("basketry_lift") }}'
      - name: is_cross_category
        data_type: boolean
        description: >-
          The two sides share no category. Null without `basketry_levels`, above level `item`, or
          where an unknown category could change the answer.
      - name: item_revenue
        data_type: decimal(38,6)
        description: >-
          The item's amount in the baskets that hold both. Null without `basketry_amount`.
      - name: other_item_revenue
        data_type: decimal(38,6)
        description: The other item's amount in those baskets.
      - name: basket_revenue
        data_type: decimal(38,6)
        description: The whole amount of those baskets, excluded items included.
      - name: expected_count
        data_type: double
        description: '{{ doc("basketry_expected_count") }}'
      - name: adjusted_lift
        data_type: double
        description: '{{ doc("basketry_adjusted_lift") }}'
      - name: adjusted_lift_lower
        data_type: double
        description: '{{ doc("basketry_adjusted_lift_lower") }}'
      - name: customer_count
        data_type: bigint
        description: '{{ doc("basketry_customer_count") }}'
      - name: is_significant
        data_type: boolean
        description: Whether item => other item passes the tests of a rule.
      - name: excess_revenue
        data_type: decimal(38,6)
        description: >-
          The part of `other_item_revenue` beyond chance: `other_item_revenue * (1 - 1 /
          adjusted_lift)`.
