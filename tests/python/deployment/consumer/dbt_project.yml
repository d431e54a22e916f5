name: shop
profile: basketry

flags:
  send_anonymous_usage_stats: false

vars:
  basketry:
    basketry_top_n: 3

models:
  +file_format: "{{ var('file_format', 'parquet') }}"
  basketry:
    +schema: affinity
    marts:
      basketry__items:
        +alias: products
        +persist_docs: {relation: true, columns: true}
        +grants: {select: [analyst]}
    measures:
      int_basketry__item_supports:
        +persist_docs: {relation: true, columns: true}
    staging:
      +grants: {select: [engineer]}
