{%- set sql = basketry.dialect() %}

with visits as (

    select * from {{ ref('int_basketry__histories') }}
    where customer_id is not null and not is_hidden

),

purchases as (

    select
        *,
        {{ sql.explode('item_codes') }} as item_code
    from visits

)

-- A purchase weighs half after five more visits, and half in a basket of 16 items.
select
    is_training,
    customer_id,
    item_code,
    count(*) as basket_count,
    max(visits_ago) as visits_since_first,
    max(ordered_at) as last_bought_at,
    cast(sum({{ basketry.billionths('5 / (5 + visits_ago) / sqrt(sqrt(item_count))') }}) as bigint) as habit
from purchases
group by customer_id, item_code, is_training
