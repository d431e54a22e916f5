models:
  - name: basketry__next_purchases
    description: >-
      One row per item and item on the same customer's next visit, where that count reaches the scope's threshold.
      Needs `basketry_customer_id` and `basketry_ordered_at`.
    config: {meta: {feature: visits}}
    data_tests:
      - basketry.valid_rows:
          name: basketry__next_purchases_has_valid_rows
          arguments:
            key: [item_key, next_item_key]
            condition: >-
              customer_count between 1 and basket_count and confidence <= 1 and median_days >= 0
              and adjusted_lift_lower <= adjusted_lift and (basket_count > expected_count or not is_significant)
      - basketry.within_item_counts:
          name: basketry__next_purchases_fit_their_items
          arguments:
            keys: [item_key, next_item_key]
            counts: {basket_count: basket_count, reverse_count: basket_count, customer_count: customer_count}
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
        description: Key of the item on the earlier visit. Joins to `basketry__items`.
      - name: item_id
        data_type: string
        description: Id of the item on the earlier visit.
      - name: item_name
        data_type: string
        description: Name of the item on the earlier visit.
      - name: next_item_key
        data_type: string
        description: Key of the item on the next visit. Joins to `basketry__items`.
      - name: next_item_id
        data_type: string
        description: Id of the item on the next visit.
      - name: next_item_name
        data_type: string
        description: Name of the item on the next visit.
      - name: basket_count
        data_type: bigint
        description: Visits with the item whose next visit has the next item.
      - name: reverse_count
        data_type: bigint
        description: The same count the other way round, even if it is below the threshold.
      - name: customer_count
        data_type: bigint
        description: Customers behind `basket_count`.
      - name: confidence
        data_type: double
        description: Of the visits with the item that have a next visit, the share with the next item on it.
      - name: expected_count
        data_type: double
        description: The count that the sizes of those next visits would give by chance.
      - name: adjusted_lift
        data_type: double
        description: The count over the expected count.
      - name: adjusted_lift_lower
        data_type: double
        description: Its 95% lower bound, in which one customer's habit weighs as one visit. Sort by this.
      - name: median_days
        data_type: double
        description: Median number of calendar days between the two visits.
      - name: is_significant
        data_type: boolean
        description: >-
          The count is beyond chance, also given basket sizes and repeat customers. This alone does not show an
          order: the same people may just like both items.
      - name: is_one_way
        data_type: boolean
        description: The count is significantly above `reverse_count`.
      - name: is_repeat
        data_type: boolean
        description: The next item is the item itself.
