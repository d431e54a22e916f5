{%- set sql = basketry.dialect() %}

with offers as (

    select * from {{ ref('int_basketry__offers') }}
    where not is_training

),

items as (

    select * from {{ basketry.input('basketry__item_supports') }}

)

select /*+ broadcast(items) */
    items.segment,
    items.level,
    items.scope_id,
    items.build_id,
    offers.customer_id,
    cast(offers.rank as int) as rank,
    items.item_key,
    items.item_id,
    items.item_name,
    offers.score,
    offers.basket_count > 0 as is_repeat,
    offers.last_bought_at,
    case
        when offers.basket_count = 0
            then
                'new to them; in ' || {{ sql.thousands('offers.sales_count') }}
                || ' of all ' || {{ sql.thousands('offers.total_baskets') }} || ' baskets'
        when offers.visit_count = 1 then 'bought on their only visit'
        else
            'bought on ' || {{ sql.thousands('offers.basket_count') }}
            || ' of their ' || {{ sql.thousands('offers.visit_count') }} || ' visits'
    end as reason
from offers
inner join items on offers.item_code = items.item_code
