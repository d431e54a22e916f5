models:
  - name: int_basketry__whole_baskets
    description: One row per basket of the whole, at level `item`.

  - name: int_basketry__holdout
    description: The same baskets, each marked as for training or for the test.
    config: {meta: {feature: evaluation}}

  - name: int_basketry__scorer_baskets
    description: One row per basket that a scorer is fitted on, with its weight.

  - name: int_basketry__catalog
    description: One row per item and scorer, with its sales and whether it may be offered.

  - name: int_basketry__scorer_pairs
    description: One row per pair in `min_count` baskets, for each scorer that cannot use the mining's pairs.
    config: {meta: {feature: scorer_pairs}}

  - name: int_basketry__directed_pairs
    description: One row per scorer, pair and direction.

  - name: int_basketry__companions
    description: One row per item and each of the items most bought with it, with its claim on their sales.

  - name: int_basketry__credits
    description: One row per item and companion, with the sales credited to it, where `min_count` customers bought both.

  - name: int_basketry__neighbours
    description: >-
      The fitted scorer: one row per item and companion that may be offered, and one row with no
      `other_code` for the item itself. Public, so that other projects' models can call `recommend()`.

  - name: int_basketry__test_carts
    description: One row per line of a held-out basket, one of which is hidden.
    config: {meta: {feature: evaluation}}

  - name: int_basketry__baseline_lists
    description: One row per test cart, classic method and rank.
    config: {meta: {feature: evaluation}}
