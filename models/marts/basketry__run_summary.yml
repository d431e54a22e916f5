models:
  - name: basketry__run_summary
    description: >-
      One row per scope: what was read, what was left out, and what was found.
    data_tests:
      - basketry.valid_rows:
          name: basketry__run_summary_has_valid_rows
          arguments:
            key: [scope_id]
            condition: >-
              lines_read = lines_used + lines_without_basket_id + lines_without_item_id +
              lines_returned + lines_excluded + lines_without_level + lines_in_oversized_baskets and
              significant_rule_count <= rule_count and items_in_rules <= item_count
      - basketry.same_build:
          name: basketry__marts_share_one_build
          arguments:
            marts: [
              items, pairs, itemsets, rules, rule_items, rule_trends, bundles, recommendations, evaluation,
              next_purchases, customer_offers, alternatives, offer_evaluation,
            ]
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
      - name: total_baskets
        data_type: bigint
        description: Baskets with at least one line left (N).
      - name: item_count
        data_type: bigint
        description: Distinct items, frequent or not.
      - name: min_count
        data_type: bigint
        description: >-
          The threshold as applied: the fewest baskets of a frequent itemset.
      - name: min_support
        data_type: double
        description: >-
          `min_count` over `total_baskets`. Null with no baskets.
      - name: itemset_count
        data_type: bigint
        description: Rows in `basketry__itemsets`.
      - name: rule_count
        data_type: bigint
        description: Rows in `basketry__rules`.
      - name: significant_rule_count
        data_type: bigint
        description: Those of them that are significant.
      - name: items_in_rules
        data_type: bigint
        description: Items that appear in a rule.
      - name: revenue
        data_type: decimal(38,6)
        description: Amount of the lines used. Null without `basketry_amount`, as are all amounts.
      - name: lines_read
        data_type: bigint
        description: >-
          Source lines that pass `basketry_where`: those used plus those left out.
      - name: lines_used
        data_type: bigint
        description: Lines that took part, repeated ones included.
      - name: lines_without_basket_id
        data_type: bigint
        description: Lines with a null or blank basket id.
      - name: amount_without_basket_id
        data_type: decimal(38,6)
        description: Their amount, with its sign as in the source.
      - name: lines_without_item_id
        data_type: bigint
        description: Lines with a null or blank item id.
      - name: amount_without_item_id
        data_type: decimal(38,6)
        description: Their amount, with its sign as in the source.
      - name: lines_returned
        data_type: bigint
        description: Lines with a quantity of 0 or less.
      - name: amount_returned
        data_type: decimal(38,6)
        description: Their amount, with its sign as in the source.
      - name: lines_excluded
        data_type: bigint
        description: Lines of `basketry_exclude_items`.
      - name: amount_excluded
        data_type: decimal(38,6)
        description: Their amount, with its sign as in the source.
      - name: lines_without_level
        data_type: bigint
        description: Lines with no value at this level.
      - name: amount_without_level
        data_type: decimal(38,6)
        description: Their amount, with its sign as in the source.
      - name: lines_in_oversized_baskets
        data_type: bigint
        description: Lines in baskets over `basketry_max_basket_size`.
      - name: amount_in_oversized_baskets
        data_type: decimal(38,6)
        description: Their amount, with its sign as in the source.
      - name: oversized_baskets
        data_type: bigint
        description: Baskets over `basketry_max_basket_size`.
      - name: lines_without_time
        data_type: bigint
        description: Lines with no time. Null without `basketry_ordered_at`.
      - name: lines_without_amount
        data_type: bigint
        description: Lines with no amount, which count as 0.
      - name: reached_max_length
        data_type: boolean
        description: >-
          There are frequent itemsets of `basketry_max_length`, so longer ones may exist.
      - name: settings
        data_type: string
        description: Every setting as applied, as JSON.
      - name: built_at
        data_type: timestamp
        description: When the counts were finished.
      - name: note
        data_type: string
        description: >-
          In plain words, why a result is empty or what was cut. Null when there is nothing to say.
      - name: bundle_count
        data_type: bigint
        description: Rows in `basketry__bundles`.
      - name: customer_count
        data_type: bigint
        description: Different customer ids on its baskets. Null without `basketry_customer_id`.
