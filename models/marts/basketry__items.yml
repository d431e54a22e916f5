models:
  - name: basketry__items
    description: One row per item and scope, frequent or not.
    data_tests:
      - basketry.valid_rows:
          name: basketry__items_has_valid_rows
          arguments:
            key: [item_key]
            condition: >-
              basket_count >= 1 and support > 0 and support <= 1 and item_id is not null and
              item_name is not null
      - basketry.reconciles:
          name: basketry__items_match_item_count
          arguments:
            total: count(*)
            summary_column: item_count
      - basketry.reconciles:
          name: basketry__items_match_revenue
          arguments:
            total: sum(revenue)
            summary_column: revenue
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
        description: Key of the item in its scope.
      - name: item_id
        data_type: string
        description: The item id, trimmed, as text.
      - name: item_name
        data_type: string
        description: >-
          Display name: the most frequent name of the id, or the id itself.
      - name: category
        data_type: string
        description: >-
          The item's most frequent value of the first level. Null without levels, and above level
          `item`.
      - name: basket_count
        data_type: bigint
        description: Baskets that hold the item.
      - name: support
        data_type: double
        description: '{{ doc("basketry_support") }}'
      - name: revenue
        data_type: decimal(38,6)
        description: Gross amount of the item's lines. Null without `basketry_amount`.
      - name: returned_revenue
        data_type: decimal(38,6)
        description: >-
          Amount of its lines with a quantity of 0 or less, as a positive number. Not taken off
          `revenue`.
      - name: basket_revenue
        data_type: decimal(38,6)
        description: The whole amount of the baskets that hold it, excluded items included.
      - name: customer_count
        data_type: bigint
        description: '{{ doc("basketry_customer_count") }}'
      - name: exclusive_customer_count
        data_type: bigint
        description: >-
          Its known customers who buy nothing else in its category. Null without
          `basketry_customer_id` or a category.
