models:
  - name: int_basketry__line_totals
    description: >-
      One row per scope, with its lines and amounts by what became of them.

  - name: int_basketry__result_totals
    description: >-
      One row per scope with results, with the numbers of its itemsets and rules.

  - name: int_basketry__idle_ids
    description: >-
      One row per scope in which an id of a list setting had no effect.
