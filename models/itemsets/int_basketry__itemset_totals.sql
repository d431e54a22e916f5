{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set positions = range(basketry.longest_itemset()) %}

with itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}

),

{%- if settings.customer_id %}

baskets as (

    select * from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized and customer_id is not null

),

habits as (

    select
        itemset_code,
        count(*) as basket_count
    from ({{ basketry.baskets_holding('itemsets', 'baskets') }}) as holdings
    group by itemset_code, customer_id

),

-- A basket with no customer is its own, and repeats nothing.
repeats as (

    select
        itemset_code,
        cast(sum(basket_count - 1) as bigint) as repeat_count,
        sum(1e0 * basket_count * (basket_count - 1)) as repeat_pairs
    from habits
    group by itemset_code

),
{%- endif %}

{%- if settings.amount %}

revenues as (

    select
        itemset_code,
        {{ sql.array('sum(revenue_' ~ positions | join('), sum(revenue_') ~ ')') }} as revenues,
        sum(basket_revenue) as basket_revenue
    from {{ basketry.input('int_basketry__itemset_sales') }}
    group by itemset_code

),
{%- endif %}

counts as (

    select
        itemset_code,
        basket_count
    from itemsets
    where length > 1

    union all

    select
        {{ basketry.pack('item_code') }} as itemset_code,
        basket_count
    from {{ basketry.input('int_basketry__item_counts') }}

)

select
    {%- if settings.amount %}
    revenues.revenues,
    revenues.basket_revenue,
    {%- endif %}
    {%- if settings.customer_id %}
    counts.basket_count - coalesce(repeats.repeat_count, 0) as customer_count,
    counts.basket_count / (counts.basket_count + coalesce(repeats.repeat_pairs, 0)) as independence,
    {%- endif %}
    counts.itemset_code
from counts
{%- if settings.amount %}
inner join revenues on counts.itemset_code = revenues.itemset_code
{%- endif %}
{%- if settings.customer_id %}
left join repeats on counts.itemset_code = repeats.itemset_code
{%- endif %}
