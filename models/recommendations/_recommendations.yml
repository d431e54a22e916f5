models:
  - name: int_basketry__holdout
    description: >-
      One row per basket of the whole, marked as test or training.

  - name: int_basketry__scorer_baskets
    description: >-
      One row per basket that a scorer learns from, with its weight.

  - name: int_basketry__catalog
    description: >-
      One row per item, with its prior and its places among the best sellers. Public only so that
      `basketry.recommend()` can read it.

  - name: int_basketry__companions
    description: >-
      One row per item and each of the items most often with it, with the claim of the first on
      sales of the second.

  - name: int_basketry__neighbours
    description: >-
      The same pairs, with the weight that the first item gives the second in a cart. Public only so
      that `basketry.recommend()` can read it.

  - name: int_basketry__test_carts
    description: >-
      One row per item of a test basket, one of which is hidden.

  - name: int_basketry__baseline_lists
    description: >-
      One row per classic method, test basket and rank.
