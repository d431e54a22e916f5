{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set scope_id = basketry.scope_id('items.segment', 'items.level') %}
{%- set recommendable = basketry.named_relation('basketry_recommendable') %}

with baskets as (

    select * from {{ ref('int_basketry__scorer_baskets') }}

),

items as (

    select * from {{ basketry.input('int_basketry__item_counts') }}

),

{%- if recommendable %}

in_stock as (

    select distinct {{ basketry.match_id(basketry.any_id_text('item_id'), settings) }} as match_id
    from {{ recommendable }}

),
{%- endif %}

totals as (

    select
        is_training,
        count(*) as total_baskets,
        cast(sum(weight) as bigint) as total_weight
    from baskets
    group by is_training

),

occurrences as (

    select
        is_training,
        weight,
        {{ sql.explode('item_codes') }} as item_code
    from baskets

),

sales as (

    select
        is_training,
        item_code,
        count(*) as basket_count,
        cast(sum(weight) as bigint) as weight
    from occurrences
    group by is_training, item_code

)

-- The evaluation looks at past baskets, so today's stock does not bind it.
select /*+ broadcast(totals) */
    sales.is_training,
    sales.item_code,
    {{ scope_id }} as scope_id,
    items.build_id,
    {{ basketry.item_key(scope_id, 'items.match_id') }} as item_key,
    items.match_id,
    items.item_id,
    items.item_name,
    items.category,
    sales.basket_count,
    totals.total_baskets,
    sales.weight,
    cast(floor(0.25e9 * sales.weight / totals.total_weight) as bigint) as prior,
    {{ 'sales.is_training or in_stock.match_id is not null' if recommendable else 'true' }} as is_recommendable,
    cast(row_number() over (partition by sales.is_training order by sales.basket_count desc, items.item_id asc) as int)
        as sales_rank
from sales
inner join totals on sales.is_training = totals.is_training
inner join items on abs(sales.item_code) = items.item_code
{%- if recommendable %}
left join in_stock on items.match_id = in_stock.match_id
{%- endif %}
