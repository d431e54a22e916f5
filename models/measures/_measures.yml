models:
  - name: basketry__item_supports
    description: One row per item and scope, with the share of baskets that hold it.

  - name: basketry__pair_counts
    description: One row per frequent pair and direction, with the baskets that hold both items, and each.

  - name: basketry__pair_confidences
    description: The pair counts, with the confidence of item => other item.

  - name: basketry__pair_lifts
    description: The confidences, with the lift.

unit_tests:
  - name: confidence_is_a_share_of_the_first_items_baskets
    model: basketry__pair_confidences
    config: &only_in_this_project
      # dbt's unit tests fail on a Spark 3.5 Thrift server, whatever they test.
      enabled: "{{ (project_name == 'basketry' and target.name != 'thrift') | as_bool }}"
    given:
      - input: ref('basketry__pair_counts')
        rows:
          - {item_id: flowers, basket_count: 3, item_basket_count: 4, other_basket_count: 3}
          - {item_id: card, basket_count: 3, item_basket_count: 3, other_basket_count: 4}
    expect:
      rows:
        - {item_id: flowers, confidence: 0.75}
        - {item_id: card, confidence: 1}

  - name: lift_holds_for_billions_of_baskets
    description: The products overflow a bigint.
    model: basketry__pair_lifts
    config: *only_in_this_project
    given:
      - input: ref('basketry__pair_confidences')
        rows:
          - basket_count: 3000000000
            item_basket_count: 4000000000
            other_basket_count: 3000000000
            total_baskets: 5000000000
    expect:
      rows:
        - {lift: 1.25}
