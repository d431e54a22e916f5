{%- set settings = basketry.settings() %}
{%- set has_exclusives = settings.customer_id and settings.levels %}

with items as (

    select * from {{ basketry.input('basketry__item_supports') }}

),

returns as (

    select
        scope_code,
        match_id,
        {{ 'sum(absolute_amount)' if settings.amount else 'null' }} as returned_revenue
    from {{ basketry.input('int_basketry__item_codes') }}
    where left_out = 'returned' and not is_excluded
    group by scope_code, match_id

)

{%- if has_exclusives %},

purchases as (

    select
        customer_id,
        {{ basketry.dialect().explode('item_codes') }} as item_code
    from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized and customer_id is not null

),

shelves as (

    select /*+ broadcast(items) */
        min(items.item_code) as item_code,
        max(items.item_code) as last_code
    from purchases
    inner join items on purchases.item_code = items.item_code
    where items.category is not null
    group by items.scope_code, purchases.customer_id, items.category

),

-- Customers who take only one item from a category.
exclusives as (

    select
        item_code,
        count(*) as customer_count
    from shelves
    where item_code = last_code
    group by item_code

)
{%- endif %}

select
    items.segment,
    items.level,
    items.scope_id,
    items.build_id,
    items.item_key,
    items.item_id,
    items.item_name,
    items.category,
    items.basket_count,
    items.support,
    items.revenue,
    cast({{ 'coalesce(returns.returned_revenue, 0)' if settings.amount else 'null' }} as decimal(38, 6))
        as returned_revenue,
    cast({{ 'totals.basket_revenue' if settings.amount else 'null' }} as decimal(38, 6)) as basket_revenue,
    cast({{ 'totals.customer_count' if settings.customer_id else 'null' }} as bigint) as customer_count,
    {%- if has_exclusives %}
    if(items.category is null, null, coalesce(exclusives.customer_count, 0))
    {%- else %}
    cast(null as bigint)
    {%- endif %} as exclusive_customer_count
from items
left join returns on items.scope_code = returns.scope_code and items.match_id = returns.match_id
{%- if basketry.is_on('totals') %}
inner join {{ basketry.input('int_basketry__itemset_totals') }} as totals
    on totals.itemset_code = {{ basketry.pack('items.item_code') }}
{%- endif %}
{%- if has_exclusives %}
left join exclusives on items.item_code = exclusives.item_code
{%- endif %}
