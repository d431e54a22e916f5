{%- set sql = basketry.dialect() %}

with items as (

    select * from {{ basketry.input('basketry__item_supports') }}
    where is_frequent

),

-- A pair is counted once, and shown from both sides.
pairs as (

    select
        *,
        {{ sql.explode(sql.array('0, 1')) }} as side
    from {{ basketry.input('int_basketry__itemsets') }}
    where length = 2

)

select /*+ broadcast(item, other) */
    item.segment,
    item.level,
    item.item_id,
    item.item_name,
    other.item_id as other_item_id,
    other.item_name as other_item_name,
    pairs.basket_count,
    item.basket_count as item_basket_count,
    other.basket_count as other_basket_count,
    item.total_baskets,
    {{ basketry.measure('support', n='pairs.basket_count', total='item.total_baskets') }} as support,
    item.item_key,
    other.item_key as other_item_key,
    item.scope_id,
    item.build_id,
    pairs.itemset_code,
    item.item_code,
    other.item_code as other_item_code
from pairs
inner join items as item on {{ sql.at('pairs.item_codes', 'pairs.side') }} = item.item_code
inner join items as other on {{ sql.at('pairs.item_codes', '1 - pairs.side') }} = other.item_code
