models:
  - name: basketry__bundles
    description: >-
      One row per group of items that sell together beyond chance: a frequent itemset that has a
      significant rule, or whose every pair has one. Start from `where is_largest`.
    data_tests:
      - basketry.valid_rows:
          name: basketry__bundles_has_valid_rows
          arguments:
            key: [itemset_id]
            condition: >-
              length >= 2 and adjusted_lift > 1 and adjusted_lift_lower between 0 and adjusted_lift
              and coalesce(customer_count, 1) between 1 and basket_count
      - basketry.counts_match_itemsets:
          name: basketry__bundles_match_itemsets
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
      - name: itemset_id
        data_type: string
        description: Joins to `basketry__itemsets` and `basketry__rules`.
      - name: items
        data_type: array<string>
        description: Item ids, sorted.
      - name: item_keys
        data_type: array<string>
        description: Their keys, in the same order.
      - name: item_names
        data_type: array<string>
        description: Their names, in the same order.
      - name: label
        data_type: string
        description: The names, joined by a comma and a space.
      - name: length
        data_type: int
        description: Number of items.
      - name: basket_count
        data_type: bigint
        description: Baskets that hold every item.
      - name: customer_count
        data_type: bigint
        description: '{{ doc("basketry_customer_count") }}'
      - name: adjusted_lift
        data_type: double
        description: >-
          That of its weakest link: its weakest pair, or its best significant rule if that is
          stronger.
      - name: adjusted_lift_lower
        data_type: double
        description: The lower bound of the same link. The default sort.
      - name: revenue
        data_type: decimal(38,6)
        description: The amount of its items in those baskets. Null without `basketry_amount`.
      - name: excess_revenue
        data_type: decimal(38,6)
        description: >-
          The part of it beyond chance: `revenue * (1 - 1 / adjusted_lift)`.
      - name: is_cross_category
        data_type: boolean
        description: >-
          Its items are not all of one category. Null where an unknown category could change the
          answer.
      - name: is_largest
        data_type: boolean
        description: It lies inside no other bundle.
