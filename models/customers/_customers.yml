models:
  - name: int_basketry__visits
    description: >-
      One row per basket with a customer, in each scope, beside the items of that customer's next visit.
      A basket with no time counts as the oldest, and has no `days_to_next`.
    config: {meta: {feature: visits}}

  - name: int_basketry__visit_tails
    description: >-
      One row per pair of consecutive visits and item in either, with the other visit's items.
      `is_forward` says that the item is in the earlier visit.
    config: {meta: {feature: visits}}

  - name: int_basketry__sequence_counts
    description: >-
      One row per item and item on the next visit, where both are frequent and the two directions
      together reach the scope's threshold.
    config: {meta: {feature: visits}}

  - name: int_basketry__sequence_customers
    description: One row per frequent sequence, with its customers, Kish's factor and the median wait.
    config: {meta: {feature: visits}}

  - name: int_basketry__sequence_expectations
    description: >-
      One row per frequent sequence, with the counts of its two sides, and the count to expect from the
      sizes of the next visits.
    config: {meta: {feature: visits}}

  - name: int_basketry__histories
    description: >-
      One row per basket of the whole at level `item`, and with `basketry_evaluate` another that has
      `is_training`. There the visit to predict is `is_hidden`, and the others are numbered without it.
    config: {meta: {feature: visits}}

  - name: int_basketry__habits
    description: One row per customer and item that they bought, with the weight of those purchases in billionths.
    config: {meta: {feature: visits}}

  - name: int_basketry__item_demand
    description: >-
      One row per item that may be offered. `demand` is its share of recent baskets, in which small ones
      weigh more. `pull` is high if buyers come back for it and it still sells.
    config: {meta: {feature: visits}}

  - name: int_basketry__offers
    description: One row per customer and rank. docs/customers.md explains the score.
    config: {meta: {feature: visits}}

  - name: int_basketry__category_purchases
    description: One row per customer and item of a category that they bought, with the baskets that held it.
    config: {meta: {feature: alternatives}}

  - name: int_basketry__category_items
    description: >-
      One row per item with a category and a customer, with its place by customers in the category and
      whether it is tried as an alternative to the others.
    config: {meta: {feature: alternatives}}
