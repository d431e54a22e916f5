models:
  - name: stg_basketry__lines
    description: >-
      One row per source line that passes `basketry_where`, with ids as trimmed text. The only
      reader of the source and of the column settings.
