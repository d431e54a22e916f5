name: shop
profile: basketry

flags:
  send_anonymous_usage_stats: false

vars:
  basketry:
    basketry_top_n: 3
