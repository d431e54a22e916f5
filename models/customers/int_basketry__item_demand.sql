{%- set sql = basketry.dialect() %}
{{- basketry.check_workload(basketry.input('int_basketry__baskets')) }}
{{- basketry.check_stock() }}

with baskets as (

    select
        *,
        coalesce(cast(ordered_at as date), date '1900-01-01') as sold_on
    from {{ ref('int_basketry__histories') }}
    where not is_hidden

),

habits as (

    select * from {{ basketry.input('int_basketry__habits') }}

),

catalog as (

    select * from {{ basketry.input('int_basketry__catalog') }}
    where not is_training

),

-- Only days with sales are counted, so one mistyped date cannot make all the others look old.
days as (

    select
        is_training,
        sold_on,
        count(*) as basket_count,
        {{ basketry.billionths(
            'pow(0.5e0, (row_number() over (partition by is_training order by sold_on desc) - 1) / 30e0)'
        ) }} as recency
    from baskets
    group by is_training, sold_on

),

weighed_days as (

    select
        *,
        sum(basket_count) over (partition by is_training) as total_baskets,
        sum(basket_count * recency) over (partition by is_training) as total_recency
    from days

),

sales as (

    select /*+ broadcast(weighed_days) */
        weighed_days.*,
        baskets.item_count,
        {{ sql.explode('baskets.item_codes') }} as item_code
    from baskets
    inner join weighed_days
        on baskets.is_training = weighed_days.is_training and baskets.sold_on = weighed_days.sold_on

),

sold as (

    select
        is_training,
        item_code,
        count(*) as basket_count,
        cast(max(total_baskets) as bigint) as total_baskets,
        cast(sum(cast(floor(recency / sqrt(item_count)) as bigint)) as double)
        / cast(max(total_recency) as double) as demand
    from sales
    group by item_code, is_training

),

repeats as (

    select
        is_training,
        item_code,
        cast(sum(basket_count - 1) as bigint) as repeat_count,
        cast(sum(visits_since_first) as bigint) as chance_count
    from habits
    group by item_code, is_training

),

-- The constants that are added keep an item with few sales near the usual figure.
rates as (

    select
        sold.*,
        (coalesce(repeats.repeat_count, 0) + 1e0) / (coalesce(repeats.chance_count, 0) + 100) as repeat_rate,
        (sold.demand + 3e-5) / (sold.basket_count / sold.total_baskets + 1e-4) as momentum
    from sold
    left join repeats on sold.item_code = repeats.item_code and sold.is_training = repeats.is_training

),

pulls as (

    select /*+ broadcast(catalog) */
        rates.*,
        catalog.item_id,
        sqrt(rates.repeat_rate * rates.momentum) as pull,
        rates.is_training or catalog.is_recommendable as is_offered
    from rates
    inner join catalog on rates.item_code = catalog.item_code

)

select
    is_training,
    item_code,
    basket_count,
    total_baskets,
    demand,
    pull,
    row_number() over (partition by is_training order by demand * pull desc, item_id asc) as demand_rank,
    row_number() over (partition by is_training order by basket_count desc, item_id asc) as sales_rank
from pulls
where is_offered
