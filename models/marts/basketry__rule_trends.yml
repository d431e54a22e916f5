models:
  - name: basketry__rule_trends
    description: >-
      One row per significant rule and period in which its scope has baskets. Empty
      unless `basketry_period` is set.
    config: {meta: {feature: trends}}
    data_tests:
      - basketry.valid_rows:
          name: basketry__rule_trends_has_valid_rows
          arguments:
            key: [rule_id, period_start]
            condition: >-
              basket_count between 0 and least(antecedent_count, consequent_count) and
              greatest(antecedent_count, consequent_count) <= total_baskets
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
      - name: rule_key
        data_type: string
        description: The same for this rule in every segment.
      - name: period_start
        data_type: date
        description: >-
          First day of the period, in the session's time zone. Weeks start on Monday.
      - name: basket_count
        data_type: bigint
        description: Baskets that hold both sides in the period (n).
      - name: antecedent_count
        data_type: bigint
        description: Baskets that hold the antecedent in the period (a).
      - name: consequent_count
        data_type: bigint
        description: Baskets that hold the consequent in the period (c).
      - name: total_baskets
        data_type: bigint
        description: All baskets in the period (N).
      - name: support
        data_type: double
        description: '{{ doc("basketry_support") }}'
      - name: confidence
        data_type: double
        description: n / a. Null where the antecedent was not bought.
      - name: lift
        data_type: double
        description: nN / (ac). Null where a side was not bought.
      - name: antecedent_label
        data_type: string
        description: The antecedent's item names.
      - name: consequent_label
        data_type: string
        description: The consequent's item names.
      - name: is_partial
        data_type: boolean
        description: The data begins after the first day of the period, or ends before its last.
