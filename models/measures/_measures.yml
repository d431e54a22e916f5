models:
  - name: int_basketry__item_supports
    description: >-
      One row per item and scope. Adds the key and the support.

  - name: int_basketry__frequent_items
    description: >-
      One row per item that can be part of an itemset, as a struct to look up by code.

  - name: int_basketry__itemset_supports
    description: >-
      One row per frequent itemset, single items and pairs included. Adds the support.

  - name: int_basketry__itemset_revenues
    description: >-
      One row per frequent itemset of two items or more, with its amounts over all periods.

  - name: int_basketry__rule_confidences
    description: >-
      One row per rule that reaches `basketry_min_confidence`. Adds support and confidence.

  - name: int_basketry__rule_lifts
    description: >-
      One row per rule that also reaches `basketry_min_lift`. Adds the lift.

  - name: int_basketry__rule_statistics
    description: >-
      One row per rule. Adds the other measures, the p-value and the two flags.
