seeds:
  - name: sample_shop
    description: >
      A year of synthetic order lines from three stores, with planted associations. Written by
      `python -m benchmarks.sample_shop`.
    config:
      enabled: "{{ (project_name == 'basketry') | as_bool }}"

  - name: gift_shop
    description: Five baskets of a Korean gift shop, small enough to check by hand.
    config:
      enabled: "{{ (project_name == 'basketry') | as_bool }}"
