models:
  - name: basketry__rule_items
    description: One row per rule and item, so that a dashboard can filter rules by product.
    data_tests:
      - basketry.valid_rows:
          name: basketry__rule_items_has_valid_rows
          arguments:
            key: [rule_id, item_key]
            condition: side in ('antecedent', 'consequent')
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
      - name: rule_id
        data_type: string
        description: Joins to `basketry__rules`.
      - name: side
        data_type: string
        description: >-
          `antecedent` or `consequent`.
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
