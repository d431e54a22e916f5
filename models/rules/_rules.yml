models:
  - name: int_basketry__subsets
    description: One row per frequent itemset and item, with the itemset that is left without it.

  - name: int_basketry__band_counts
    description: >-
      One row per size band and itemset that a test conditions on, the empty one included. Baskets of
      one item can hold no rule, and are not counted.

  - name: int_basketry__links
    description: >-
      One row per frequent itemset and two of its items: whether they pass Fisher's test given the
      other items, and how many baskets the itemset would have by chance, given their sizes.

  - name: int_basketry__rule_splits
    description: One row per way to split a frequent itemset into antecedent and consequent, with the four counts.

  - name: int_basketry__rule_counts
    description: One row per rule, unfiltered, with the best confidence of any more general rule.

  - name: int_basketry__rule_statistics
    description: One row per published rule, and per direction of any other pair, with its tests and its revenue.

  - name: int_basketry__named_rules
    description: One row per published rule, with its keys and labels.

  - name: int_basketry__trends
    description: One row per itemset of a significant rule whose support rises or falls beyond chance.
    config: {meta: {feature: trends}}

  - name: int_basketry__comparisons
    description: One row per rule of a segment, with its confidence in the whole and whether the two differ.
    config: {meta: {feature: segments}}

  - name: int_basketry__bundles
    description: One row per itemset that has a significant rule, or whose every pair has one.

  - name: int_basketry__rule_totals
    description: One row per scope, with how much was found.

  - name: int_basketry__dominant_items
    description: One row per scope in which an item takes up most of the top rules by money, with a sentence on it.

  - name: int_basketry__idle_ids
    description: One row per scope in which an id of a list setting had no effect, with a sentence on each.
