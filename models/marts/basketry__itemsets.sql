{%- set settings, sql = basketry.settings(), basketry.dialect() %}

with itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}

),

scopes as (

    select * from {{ basketry.input('int_basketry__scopes') }}

),

members as (

    select
        item_codes,
        length,
        basket_count,
        {{ sql.explode_numbered('item_codes', 'position', 'item_code') }}
    from itemsets
    where length > 1

),

-- Each itemset reports its count to each subset that is one item shorter.
supersets as (

    select
        {{ basketry.subset_codes() }} as subset_codes,
        max(basket_count) as basket_count
    from members
    group by all

)

select /*+ broadcast(scopes), shuffle_hash(supersets) */
    scopes.segment,
    scopes.level,
    scopes.scope_id,
    scopes.build_id,
    itemsets.itemset_id,
    itemsets.item_ids as items,
    itemsets.label,
    itemsets.length,
    itemsets.basket_count,
    {{ basketry.measure('support', n='itemsets.basket_count', total='scopes.total_baskets') }} as support,
    if(itemsets.length = {{ settings.max_length }}, null, itemsets.basket_count > coalesce(supersets.basket_count, 0))
        as is_closed,
    if(itemsets.length = {{ settings.max_length }}, null, supersets.basket_count is null) as is_maximal
from itemsets
inner join scopes on itemsets.scope_code = scopes.scope_code
left join supersets on itemsets.item_codes = supersets.subset_codes
