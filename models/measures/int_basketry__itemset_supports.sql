with counted as (

    select
        scope_code,
        array(item_code) as item_codes,
        1 as length,
        basket_count
    from {{ ref('int_basketry__item_counts') }}

    union all

    select
        scope_code,
        item_codes,
        length,
        basket_count
    from {{ ref('int_basketry__itemset_counts') }}

)

select /*+ broadcast(scopes) */
    counted.scope_code,
    counted.item_codes,
    counted.length,
    counted.basket_count,
    scopes.total_baskets,
    scopes.repeated_item_count,
    {{ basketry.measure('support', n='counted.basket_count', total='scopes.total_baskets') }} as support
from counted
inner join {{ ref('int_basketry__scopes') }} as scopes on counted.scope_code = scopes.scope_code
where counted.basket_count >= scopes.min_count
