unit_tests:
  - name: confidence_threshold_is_inclusive
    description: One basket in ten is exactly the threshold of 0.1, and one in eleven is below it.
    model: int_basketry__rule_confidences
    config: &only_in_this_project
      # dbt's unit tests fail on a Spark 3.5 Thrift server, whatever they test.
      enabled: "{{ (project_name == 'basketry' and target.name != 'thrift') | as_bool }}"
    overrides:
      macros:
        basketry.settings: {min_confidence: {numerator: 1, denominator: 10}}
    given:
      - input: ref('int_basketry__rule_counts')
        rows:
          - {basket_count: 1, antecedent_count: 10, total_baskets: 20}
          - {basket_count: 1, antecedent_count: 11, total_baskets: 20}
    expect:
      rows:
        - {antecedent_count: 10, support: 0.05, confidence: 0.1}

  - name: lift_is_exact_for_billions_of_baskets
    description: The products overflow a bigint, and one basket decides which side of 1.25 a rule is on.
    model: int_basketry__rule_lifts
    config: *only_in_this_project
    overrides:
      macros:
        basketry.settings: {min_lift: {numerator: 125, denominator: 100}}
    given:
      - input: ref('int_basketry__rule_confidences')
        rows:
          - &gift_shop_times_a_billion
            basket_count: 3000000000
            antecedent_count: 4000000000
            consequent_count: 3000000000
            total_baskets: 5000000000
          - {<<: *gift_shop_times_a_billion, basket_count: 2999999999}
    expect:
      rows:
        - {basket_count: 3000000000, lift: 1.25}
