models:
  - name: int_basketry__popular_pairs
    description: Under `auto`, one row per pair of the most popular items of a segment or level.
    config: {meta: {feature: popular_pairs}}

  - name: int_basketry__pair_counts
    description: >-
      One row per pair that reaches its scope's lowest threshold, less those that are too rare
      for `auto` once it has seen the popular pairs.

  - name: int_basketry__frequent_pairs
    description: One row per pair that is still frequent once `auto` has seen all pairs.

  - name: int_basketry__bitmaps
    description: >-
      One row per anchor and block of its baskets. Bit b of mask s says whether the block's basket b
      holds the item in slot s. Slot 1 marks where the anchor's baskets begin.

  - name: int_basketry__itemset_counts
    description: >-
      One row per itemset of two items or more that was frequent when it was counted. Its `members`
      are the items beside the anchor, each as its slot and its code in one number.

  - name: int_basketry__scopes
    description: One row per scope, with the threshold as finally applied.

  - name: int_basketry__itemsets
    description: One row per frequent itemset, from length 1 up, with an integer code, its key and its label.

  - name: int_basketry__itemset_sales
    description: >-
      One row per period and item or frequent itemset, with its baskets and the amount of each
      of its items in them.
    config: {meta: {feature: sales}}

  - name: int_basketry__itemset_repeats
    description: One row per item or frequent itemset that has a customer, with how often the same one bought it again.
    config: {meta: {feature: customers}}

  - name: int_basketry__itemset_totals
    description: >-
      One row per item or frequent itemset, with its revenue and its customers. `independence` is the
      share of an observation that each of its baskets is worth (Kish).
    config: {meta: {feature: totals}}

  - name: int_basketry__whole_counts
    description: One row per frequent itemset of a segment, with its baskets in the whole, however few.
    config: {meta: {feature: segments}}
