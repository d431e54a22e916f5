{%- set settings = basketry.settings() %}
-- depends_on: {{ ref('int_basketry__item_codes') }} {{ ref('int_basketry__scopes') }}

with returns as (

    select
        segment,
        level,
        match_id,
        sum(abs(amount)) as returned_revenue
    from {{ ref('int_basketry__scope_lines') }}
    where
        left_out = 'returned'
        {%- if settings.exclude_items %}
        and not {{ basketry.is_listed('product_match_id', settings.exclude_items, settings) }}
        {%- endif %}
    group by segment, level, match_id

)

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
        as returned_revenue
from {{ ref('int_basketry__item_supports') }} as items
left join returns
    on items.segment = returns.segment and items.level = returns.level and items.match_id = returns.match_id
