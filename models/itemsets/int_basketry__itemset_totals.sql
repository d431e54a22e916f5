{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set positions = range(basketry.longest_itemset() if settings.amount else 0) %}

with sales as (

    select * from {{ basketry.input('int_basketry__itemset_sales') }}

),

by_customer as (

    select
        itemset_code,
        customer_id,
        {%- for position in positions %}
        sum(revenue_{{ position }}) as revenue_{{ position }},
        {%- endfor %}
        {{ 'sum(basket_revenue)' if settings.amount else 'cast(null as decimal(38, 6))' }} as basket_revenue,
        sum(basket_count) as basket_count
    from sales
    group by itemset_code, customer_id

)

select
    itemset_code,
    {{ sql.array('sum(revenue_' ~ positions | join('), sum(revenue_') ~ ')' if settings.amount
        else 'cast(null as decimal(38, 6))') }}
        as revenues,
    sum(basket_revenue) as basket_revenue,
    cast({{ 'sum(if(customer_id is null, basket_count, 1))' if settings.customer_id else 'null' }} as bigint)
        as customer_count,
    {{ basketry.independence('basket_count', 'customer_id') }} as independence
from by_customer
group by itemset_code
