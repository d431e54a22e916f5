models:
  - name: basketry__evaluation
    description: >-
      One row per method: how well it finds an item hidden in held-out baskets. Empty unless
      `basketry_evaluate` is true.
    config: {meta: {feature: evaluation}}
    data_tests:
      - basketry.valid_rows:
          name: basketry__evaluation_has_valid_rows
          arguments:
            key: [method]
            condition: test_baskets = 0 or (mrr between 0 and ndcg and hit_rate between ndcg and 1)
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
        description: >-
          `basketry`, `best_sellers`, `best_confidence` or `best_lift`.
      - name: k
        data_type: int
        description: >-
          Length of each list: `basketry_top_n`.
      - name: test_baskets
        data_type: bigint
        description: Held-out baskets of two items or more. With none, the measures are null.
      - name: hit_rate
        data_type: double
        description: Share of them whose hidden item is in the list.
      - name: ndcg
        data_type: double
        description: Mean of 1 / log2(rank + 1), a miss counting 0.
      - name: mrr
        data_type: double
        description: Mean of 1 / rank, a miss counting 0.
      - name: catalog_coverage
        data_type: double
        description: Share of all items that are in any list.
