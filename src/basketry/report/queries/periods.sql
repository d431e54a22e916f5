with periods as (

    select distinct
        scope_id,
        cast(cast(period_start as date) as varchar) as first_day,
        total_baskets,
        is_partial
    from rule_trends

)

select
    scope_id,
    list({ 'first_day': first_day, 'baskets': total_baskets, 'is_partial': is_partial } order by first_day) as periods
from periods
group by scope_id
