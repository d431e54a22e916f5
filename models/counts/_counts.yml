models:
  - name: int_basketry__scope_lines
    description: >-
      One row per line and scope, with the reason if it is left out. `match_id` is the form of the
      id in which items are compared.

  - name: int_basketry__item_codes
    description: >-
      One row per item and scope, with its integer code. Stamps the `build_id`.

  - name: int_basketry__baskets
    description: >-
      One row per basket and scope, with its distinct item codes as a sorted array and their amounts
      beside them.

  - name: int_basketry__item_labels
    description: >-
      One row per item and scope, with its most frequent spelling, name and category.

  - name: int_basketry__scope_sizes
    description: >-
      One row per scope, with its number of baskets, its lowest threshold and its budget for `auto`.

  - name: int_basketry__item_counts
    description: >-
      One row per item and scope, with its basket count and revenue.

  - name: int_basketry__basket_tails
    description: >-
      One row per basket and item, with the items of higher code in that basket.

  - name: int_basketry__pair_counts
    description: >-
      One row per pair that reaches its scope's lowest threshold.

  - name: int_basketry__frequent_pairs
    description: >-
      One row per pair that is still frequent once `auto` has seen all pairs.

  - name: int_basketry__bitmaps
    description: >-
      One row per anchor and block of up to 64 of its baskets. Bit b of mask s says whether the
      block's basket b holds the item in slot s.

  - name: int_basketry__itemset_counts
    description: >-
      One row per itemset of two items or more that was frequent when it was counted.

  - name: int_basketry__scopes
    description: >-
      One row per scope, with the threshold as finally applied.

  - name: int_basketry__rule_splits
    description: >-
      One row per way to split a frequent itemset into antecedent and consequent, with the four
      counts.

  - name: int_basketry__rule_counts
    description: >-
      One row per rule, unfiltered, with the best confidence of any more general rule and, for an
      antecedent of several items, whether each passes its test given the others.

  - name: int_basketry__itemset_sales
    description: >-
      One row per frequent itemset and period, with its baskets and the amount of each of its items
      in them. Built only for amounts or trends.
