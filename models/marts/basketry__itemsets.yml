models:
  - name: basketry__itemsets
    description: One row per frequent itemset, from length 1 up.
    data_tests:
      - basketry.valid_rows:
          name: basketry__itemsets_has_valid_rows
          arguments:
            key: [itemset_id]
            condition: >-
              support > 0 and support <= 1 and (is_maximal is not true or is_closed)
      - basketry.downward_closed:
          name: basketry__itemsets_are_downward_closed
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
        description: Key of the itemset in its scope.
      - name: items
        data_type: array<string>
        description: Item ids, sorted.
      - name: label
        data_type: string
        description: Item names in the same order, joined by a comma and a space.
      - name: length
        data_type: int
        description: Number of items.
      - name: basket_count
        data_type: bigint
        description: Baskets that hold every item.
      - name: support
        data_type: double
        description: '{{ doc("basketry_support") }}'
      - name: is_closed
        data_type: boolean
        description: >-
          No frequent superset has the same count. Null at `basketry_max_length`, where supersets
          were not counted.
      - name: is_maximal
        data_type: boolean
        description: No superset is frequent. Null at `basketry_max_length`.
