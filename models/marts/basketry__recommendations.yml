models:
  - name: basketry__recommendations
    description: One row per item and rank, for the whole at level `item`.
    data_tests:
      - basketry.valid_rows:
          name: basketry__recommendations_has_valid_rows
          arguments:
            key: [item_key, rank]
            condition: >-
              rank >= 1 and score >= 0 and item_key != recommended_item_key and
              (reason not like 'bought with %' or (lift > 1 and basket_count >= 1))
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
      - name: rank
        data_type: int
        description: 1 for the best, up to `basketry_top_n`.
      - name: recommended_item_key
        data_type: string
        description: Key of the recommended item.
      - name: recommended_item_id
        data_type: string
        description: Id of the recommended item.
      - name: recommended_item_name
        data_type: string
        description: Name of the recommended item.
      - name: score
        data_type: double
        description: Higher is better. 0 for a best seller that fills the list.
      - name: confidence
        data_type: double
        description: >-
          Share of the item's baskets that hold the recommended item. Null for a best seller.
      - name: lift
        data_type: double
        description: Lift of the pair. Null for a best seller.
      - name: reason
        data_type: string
        description: >-
          `bought with <item>`; `popular with any cart` where the lift is 1 or less; `best seller in
          <category>`; or `best seller`.
      - name: basket_count
        data_type: bigint
        description: Baskets that hold both items. Null for a best seller.
