name: basketry
version: "0.2.0"
require-dbt-version: [">=1.11.0", "<2.0.0"]
profile: basketry
restrict-access: true

test-paths: [tests/data]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false

models:
  basketry:
    +materialized: basketry_table
    measures:
      +materialized: basketry_view
      +access: public
    marts:
      +materialized: basketry_mart
      +access: public
      +contract:
        enforced: true

seeds:
  basketry:
    +file_format: parquet
