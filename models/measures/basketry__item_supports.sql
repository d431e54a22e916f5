with items as (

    select * from {{ basketry.input('int_basketry__item_counts') }}

),

scopes as (

    select * from {{ basketry.input('int_basketry__scopes') }}

)

select /*+ broadcast(scopes) */
    scopes.segment,
    scopes.level,
    items.item_id,
    items.item_name,
    items.category,
    items.basket_count,
    scopes.total_baskets,
    {{ basketry.measure('support', n='items.basket_count', total='scopes.total_baskets') }} as support,
    items.basket_count >= scopes.min_count as is_frequent,
    items.revenue,
    {{ basketry.item_key('scopes.scope_id', 'items.match_id') }} as item_key,
    scopes.scope_id,
    scopes.build_id,
    scopes.scope_code,
    items.item_code,
    items.match_id
from items
inner join scopes on items.scope_code = scopes.scope_code
