{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set positions = range(basketry.longest_itemset()) %}

with itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}

),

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
    {{ basketry.independence('counts.basket_count', 'repeats.repeat_pairs') }} as independence,
    {%- endif %}
    counts.itemset_code
from counts
{%- if settings.amount %}
inner join revenues on counts.itemset_code = revenues.itemset_code
{%- endif %}
{%- if settings.customer_id %}
left join {{ basketry.input('int_basketry__itemset_repeats') }} as repeats on counts.itemset_code = repeats.itemset_code
{%- endif %}
