with baskets as (

    select
        *,
        md5(cast(basket_id as string)) as digest
    from {{ ref('int_basketry__whole_baskets') }}

)

select
    cast(basket_id as string) as basket_id,
    basket_number,
    customer_id,
    item_codes,
    item_count,
    band,
    {%- if basketry.settings().ordered_at %}
    5 * row_number() over (order by ordered_at desc nulls last, digest asc) <= count(ordered_at) over () as is_test
    {%- else %}
    digest < '33' as is_test
    {%- endif %}
from baskets
