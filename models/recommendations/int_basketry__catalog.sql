{{ config(access='public') }}

with baskets as (

    select * from {{ ref('int_basketry__scorer_baskets') }}

),

totals as (

    select
        is_training,
        count(*) as total_baskets,
        sum(weight) as total_weight
    from baskets
    group by is_training

),

sales as (

    select
        is_training,
        item_code,
        count(*) as basket_count,
        sum(weight) as weight
    from baskets
        lateral view explode(item_codes) as item_code
    group by is_training, item_code

)

select /*+ broadcast(totals) */
    sales.is_training,
    sales.item_code,
    items.scope_id,
    items.build_id,
    items.item_key,
    items.match_id,
    items.item_id,
    items.item_name,
    items.category,
    sales.basket_count,
    totals.total_baskets,
    sales.weight,
    bigint(0.25d * 1e9 * sales.weight / totals.total_weight) as prior,
    row_number() over (partition by sales.is_training order by items.item_id) as id_rank,
    row_number() over (partition by sales.is_training order by sales.basket_count desc, items.item_id asc)
        as sales_rank,
    row_number() over (
        partition by sales.is_training, items.category order by sales.basket_count desc, items.item_id asc
    ) as category_rank
from sales
inner join totals on sales.is_training = totals.is_training
inner join {{ ref('int_basketry__item_supports') }} as items on abs(sales.item_code) = items.item_code
