models:
  - name: int_basketry__scope_lines
    description: >-
      One row per line and scope, with the reason if it is left out. `spelling` is the item's id, or
      its value at the scope's level, as the line has it.

  - name: int_basketry__item_codes
    description: >-
      One row per scope, spelling, name, category and reason for being left out, with its number of
      lines and the integer codes of its scope and item. `match_id` is the form in which ids are compared.

  - name: int_basketry__default_ids
    description: One row per customer id that is a till's default. Its baskets count as having no customer.
    config: {meta: {feature: customers}}

  - name: int_basketry__baskets
    description: >-
      One row per basket and scope, with its distinct item codes as a sorted array and their amounts
      beside them. `band` is the largest size among the baskets that it is compared with.

  - name: int_basketry__item_labels
    description: One row per item and scope, with its most frequent spelling, name and category.

  - name: int_basketry__scope_sizes
    description: >-
      One row per scope, with its number of baskets, its lowest threshold and its budget for `auto`.

  - name: int_basketry__item_counts
    description: >-
      One row per item and scope, with its baskets, its revenue, and the number of pairs that it anchors.

  - name: int_basketry__line_totals
    description: One row per scope, with the lines and amounts that were used, and left out for each reason.

  - name: int_basketry__periods
    description: One row per scope and period in which it has baskets.
    config: {meta: {feature: trends}}
