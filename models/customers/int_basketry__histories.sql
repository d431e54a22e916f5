{{ config(materialized='ephemeral') }}
{%- set sql = basketry.dialect() %}

with whole as (

    {{ basketry.whole_scope() }}

),

visits as (

    select * from {{ basketry.input('int_basketry__visits') }}

),

baskets as (

    select * from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized

),

everyone as (

    select
        scope_code,
        customer_id,
        ordered_at,
        item_codes,
        item_count,
        visits_ago,
        visit_count
    from visits

    union all

    select
        scope_code,
        customer_id,
        ordered_at,
        item_codes,
        item_count,
        null as visits_ago,
        null as visit_count
    from baskets
    where customer_id is null

),

-- To evaluate, a second copy is fitted, in which customers with three visits or more lack their last.
copies as (

    select /*+ broadcast(whole) */
        everyone.*,
        {{ sql.explode(sql.array('false, true')) if basketry.settings().evaluate else 'false' }} as is_training
    from everyone
    inner join whole on everyone.scope_code = whole.scope_code

),

shifted as (

    select
        *,
        if(is_training and visit_count >= 3, 1, 0) as hidden_count
    from copies

)

select
    is_training,
    customer_id,
    ordered_at,
    item_codes,
    item_count,
    visits_ago - hidden_count as visits_ago,
    visit_count - hidden_count as visit_count,
    coalesce(visits_ago < hidden_count, false) as is_hidden
from shifted
