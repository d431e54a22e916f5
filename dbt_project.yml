name: basketry
version: "0.1.0"
require-dbt-version: [">=1.11.0", "<2.0.0"]
profile: basketry
restrict-access: true

test-paths: [tests/data]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false

models:
  basketry:
    +file_format: parquet
    staging:
      +materialized: basketry_counts
    counts:
      +materialized: basketry_counts
    measures:
      +materialized: view
    summary:
      +materialized: ephemeral
    recommendations:
      +materialized: basketry_counts
    marts:
      +materialized: basketry_mart
      +access: public
      +contract:
        enforced: true

seeds:
  basketry:
    +file_format: parquet
