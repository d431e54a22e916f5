models:
  - name: basketry__rules
    description: >-
      One row per rule: baskets with the antecedent tend to hold the consequent. Start from `where
      is_significant and not is_redundant`.
    data_tests:
      - basketry.valid_rows:
          name: basketry__rules_has_valid_rows
          arguments:
            key: [rule_id]
            condition: >-
              basket_count between 1 and least(antecedent_count, consequent_count) and
              antecedent_count + consequent_count - basket_count <= total_baskets and
              confidence_lower between 0 and confidence and confidence <= 1 and lift > 0 and p_value
              between 0 and 1 and adjusted_lift_lower between 0 and adjusted_lift and
              (is_significant is not true or adjusted_lift > 1)
      - basketry.reconciles:
          name: basketry__rules_match_rule_count
          arguments:
            total: count(*)
            summary_column: rule_count
      - basketry.counts_match_itemsets:
          name: basketry__rules_match_itemsets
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
        description: Key of the rule in its scope.
      - name: rule_key
        data_type: string
        description: The same for this rule in every segment, to compare a store with the chain.
      - name: itemset_id
        data_type: string
        description: The itemset of both sides. Joins to `basketry__itemsets`.
      - name: antecedent
        data_type: array<string>
        description: Item ids of the "if" side, sorted.
      - name: consequent
        data_type: array<string>
        description: Item ids of the "then" side, sorted.
      - name: antecedent_label
        data_type: string
        description: The antecedent's item names, joined by a comma and a space.
      - name: consequent_label
        data_type: string
        description: The consequent's item names, joined likewise.
      - name: length
        data_type: int
        description: Number of items on both sides.
      - name: basket_count
        data_type: bigint
        description: Baskets that hold both sides (n).
      - name: antecedent_count
        data_type: bigint
        description: Baskets that hold the antecedent (a).
      - name: consequent_count
        data_type: bigint
        description: Baskets that hold the consequent (c).
      - name: total_baskets
        data_type: bigint
        description: All baskets (N).
      - name: support
        data_type: double
        description: '{{ doc("basketry_support") }}'
      - name: confidence
        data_type: double
        description: '{{ doc("basketry_confidence") }}'
      - name: lift
        data_type: double
        description: '{{ doc("basketry_lift") }}'
      - name: leverage
        data_type: double
        description: Support minus the support expected under independence. From -0.25 to 0.25.
      - name: conviction
        data_type: double
        description: >-
          How much more often the rule would fail under independence. Null at a confidence of 1.
      - name: jaccard
        data_type: double
        description: Baskets with both sides, over baskets with either.
      - name: cosine
        data_type: double
        description: Geometric mean of the confidences in the two directions.
      - name: kulczynski
        data_type: double
        description: Arithmetic mean of the confidences in the two directions.
      - name: imbalance
        data_type: double
        description: How unequal the counts of the two sides are. From 0 to 1.
      - name: certainty
        data_type: double
        description: >-
          Confidence gained over the consequent's support, as a share of the most possible. Null if
          the consequent is in every basket.
      - name: zhang
        data_type: double
        description: >-
          Zhang's measure, from -1 (never together) to 1. Null if a side is in every basket.
      - name: odds_ratio
        data_type: double
        description: >-
          Odds of the consequent with the antecedent, over its odds without. Null if a side never
          occurs without the other.
      - name: chi_squared
        data_type: double
        description: >-
          Pearson's statistic, with no continuity correction. Null if a side is in every basket.
      - name: log_likelihood_ratio
        data_type: double
        description: The G statistic of the 2 x 2 table.
      - name: improvement
        data_type: double
        description: >-
          Confidence minus the best confidence of any rule with the same consequent and a smaller
          antecedent, the empty one included.
      - name: confidence_lower
        data_type: double
        description: Lower end of the 95% Wilson interval of the confidence.
      - name: lift_lower
        data_type: double
        description: >-
          `confidence_lower` over the consequent's support.
      - name: p_value
        data_type: double
        description: >-
          Fisher's exact test, one-sided, of antecedent against consequent. 0 where it underflows.
      - name: is_significant
        data_type: boolean
        description: >-
          Every antecedent item matters, also among baskets of the same size and with each customer
          counted about once. `basketry_alpha` is spread over all rules that could have been found.
          Null for a consequent of several items.
      - name: is_redundant
        data_type: boolean
        description: >-
          A rule with the same consequent and a smaller antecedent is at least as confident.
      - name: is_cross_category
        data_type: boolean
        description: >-
          The two sides share no category. Null without `basketry_levels`, above level `item`, or
          where an unknown category could change the answer.
      - name: consequent_revenue
        data_type: decimal(38,6)
        description: >-
          The consequent's amount in the baskets that hold the whole rule. Null without
          `basketry_amount`.
      - name: excess_revenue
        data_type: decimal(38,6)
        description: >-
          The part of it beyond chance: `consequent_revenue * (1 - 1 / adjusted_lift)`.
      - name: expected_count
        data_type: double
        description: '{{ doc("basketry_expected_count") }}'
      - name: adjusted_lift
        data_type: double
        description: '{{ doc("basketry_adjusted_lift") }}'
      - name: adjusted_lift_lower
        data_type: double
        description: '{{ doc("basketry_adjusted_lift_lower") }}'
      - name: customer_count
        data_type: bigint
        description: '{{ doc("basketry_customer_count") }}'
      - name: whole_confidence
        data_type: double
        description: >-
          In a segment, the confidence of the same rule in the whole, however few its baskets. Null
          in the whole.
      - name: differs_from_whole
        data_type: boolean
        description: >-
          In a segment, whether the confidence differs from the other baskets' beyond chance. Null
          in the whole.
      - name: trend
        data_type: string
        description: >-
          `rising` or `falling` where the support of a significant rule moves beyond chance, and
          otherwise null. Needs `basketry_period`.
