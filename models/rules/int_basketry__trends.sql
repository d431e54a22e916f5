{{ config(materialized='ephemeral') }}

-- With no trend, an itemset's baskets would fall into the periods as all baskets do. This tests how far
-- their mean period lies from that of all baskets, so a short or quiet period has little say.
with itemsets as (

    select distinct
        scope_code,
        itemset_code,
        independence
    from {{ basketry.input('int_basketry__rule_statistics') }}
    where is_published and is_significant

),

sales as (

    select * from {{ basketry.input('int_basketry__itemset_sales') }}

),

numbered as (

    select
        scope_code,
        period_start,
        row_number() over (partition by scope_code order by period_start) as period_number,
        total_baskets / sum(total_baskets) over (partition by scope_code) as weight
    from {{ basketry.input('int_basketry__periods') }}

),

centred as (

    select
        *,
        period_number - sum(weight * period_number) over (partition by scope_code) as distance
    from numbered

),

periods as (

    select
        *,
        sum(weight * distance * distance) over (partition by scope_code) as variance,
        max(abs(distance)) over (partition by scope_code) as reach
    from centred

),

shifts as (

    select
        itemsets.*,
        sum(sales.basket_count) as basket_count,
        sum(sales.basket_count * periods.distance) as shift,
        max(periods.variance) as variance,
        max(periods.reach) as reach
    from itemsets
    inner join sales on itemsets.itemset_code = sales.itemset_code
    inner join periods on itemsets.scope_code = periods.scope_code and sales.period_start = periods.period_start
    where periods.variance > 0
    group by itemsets.scope_code, itemsets.itemset_code, itemsets.independence

),

-- Chernoff's bound holds for any tilt. This one is the best for a normal sum, kept from overflowing.
tilted as (

    select
        *,
        sign(shift) * least(abs(shift) / basket_count / variance, 20 / reach) as tilt,
        count(*) over () as comparisons
    from shifts

),

bounds as (

    select
        tilted.itemset_code,
        max(tilted.shift) as shift,
        max(tilted.comparisons) as comparisons,
        max(tilted.independence) * (
            max(tilted.basket_count) * ln(sum(periods.weight * exp(tilted.tilt * periods.distance)))
            - max(tilted.tilt * tilted.shift)
        ) as log_p
    from tilted
    inner join periods on tilted.scope_code = periods.scope_code
    group by tilted.itemset_code

)

select
    itemset_code,
    if(shift > 0, 'rising', 'falling') as trend
from bounds
where log_p <= ln({{ basketry.settings().alpha }} / (2 * comparisons))
