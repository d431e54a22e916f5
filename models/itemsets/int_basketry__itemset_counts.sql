{{ config(materialized='basketry_view', meta={'grow_with': 'grow_itemsets'}) }}
{%- set sql = basketry.dialect() %}

-- The frequent pairs. grow_itemsets() adds each longer length, and reads:
-- {{ basketry.input('int_basketry__bitmaps') }}
-- {{ basketry.input('int_basketry__item_counts') }}
select
    scope_code,
    budget,
    min_count,
    anchor_code,
    block_count,
    {{ sql.array(basketry.pack('slot', 'item_code')) }} as members,
    2 as length,
    basket_count
from {{ basketry.input('int_basketry__frequent_pairs') }}
