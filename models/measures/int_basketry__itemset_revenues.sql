{{ config(materialized='ephemeral', enabled=true if basketry.settings().amount else false) }}
-- depends_on: {{ ref('int_basketry__scopes') }}

select
    item_codes,
    array(
        {%- for position in range(basketry.longest_itemset()) %}
        sum(get(revenues, {{ position }})){{ ',' if not loop.last }}
        {%- endfor %}
    ) as revenues,
    sum(basket_revenue) as basket_revenue
from {{ ref('int_basketry__itemset_sales') }}
where size(item_codes) > 1
group by item_codes
