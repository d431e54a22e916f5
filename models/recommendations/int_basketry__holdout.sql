{%- set settings = basketry.settings() %}
{{- config(enabled=settings.evaluate) }}

with baskets as (

    select * from {{ ref('int_basketry__baskets') }}
    where segment = '(all)' and level = 'item' and not is_oversized

)

select
    basket_id,
    item_codes,
    {%- if settings.ordered_at %}
    5 * row_number() over (order by ordered_at desc nulls last, md5(basket_id) asc)
    <= count(ordered_at) over () as is_test
    {%- else %}
    md5(basket_id) < '33' as is_test
    {%- endif %}
from baskets
