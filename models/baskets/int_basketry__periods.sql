{%- set settings = basketry.settings() %}

with baskets as (

    select * from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized and ordered_at is not null

),

periods as (

    select
        scope_code,
        {{ basketry.period_start('ordered_at', settings) }} as period_start,
        count(*) as total_baskets,
        cast(min(ordered_at) as date) as first_day,
        cast(max(ordered_at) as date) as last_day
    from baskets
    group by all

)

-- A period is partial if it holds the day before all the data begins, or the day after it ends.
select
    scope_code,
    period_start,
    total_baskets,
    period_start = {{ basketry.period_start('min(first_day) over () - 1', settings) }}
    or period_start = {{ basketry.period_start('max(last_day) over () + 1', settings) }} as is_partial
from periods
