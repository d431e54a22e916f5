models:
  - name: basketry__offer_evaluation
    description: >-
      One row per method: how much of each customer's hidden last visit it foresees. Needs `basketry_evaluate`,
      `basketry_customer_id` and `basketry_ordered_at`.
    config: {meta: {feature: offer_evaluation}}
    data_tests:
      - basketry.valid_rows:
          name: basketry__offer_evaluation_has_valid_rows
          arguments:
            key: [method]
            condition: recall between 0 and 1 or test_customers = 0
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
      - name: method
        data_type: string
        description: One of `basketry`, `own_favourites` and `best_sellers`.
      - name: k
        data_type: int
        description: The length of each list, which is `basketry_top_n`.
      - name: test_customers
        data_type: bigint
        description: Customers with three visits or more, whose last was hidden.
      - name: recall
        data_type: double
        description: Mean share of the hidden visit's items that are on the list. Null with no test customers.
