{%- set sql = basketry.dialect() %}

with baskets as (

    select * from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized and customer_id is not null

),

dated as (

    select
        *,
        {{ sql.day_number('cast(ordered_at as date)') }} as day_number
    from baskets

)

select
    scope_code,
    customer_id,
    ordered_at,
    item_codes,
    item_count,
    (row_number() over latest_first) - 1 as visits_ago,
    count(*) over (partition by customer_id, scope_code) as visit_count,
    lag(item_codes) over latest_first as next_item_codes,
    lag(band) over latest_first as next_band,
    (lag(day_number) over latest_first) - day_number as days_to_next
from dated
window latest_first as (
    partition by customer_id, scope_code order by ordered_at desc nulls last, cast(basket_id as string) desc
)
