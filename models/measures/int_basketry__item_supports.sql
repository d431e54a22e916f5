select /*+ broadcast(scopes) */
    scopes.scope_code,
    scopes.segment,
    scopes.level,
    scopes.scope_id,
    scopes.build_id,
    scopes.total_baskets,
    items.item_code,
    items.match_id,
    items.item_id,
    items.item_name,
    items.category,
    items.basket_count,
    items.revenue,
    {{ basketry.hash_key(['scopes.scope_id', 'items.match_id']) }} as item_key,
    {{ basketry.measure('support', n='items.basket_count', total='scopes.total_baskets') }} as support,
    items.basket_count >= scopes.min_count as is_frequent
from {{ ref('int_basketry__item_counts') }} as items
inner join {{ ref('int_basketry__scopes') }} as scopes on items.scope_code = scopes.scope_code
