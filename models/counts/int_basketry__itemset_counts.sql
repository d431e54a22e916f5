{{ config(meta={'grow_with': 'grow_itemsets'}) }}
{{- basketry.check_materialization('basketry_counts') }}

-- The frequent pairs. grow_itemsets() then appends each longer length, counted on the bitmaps.
-- depends_on: {{ ref('int_basketry__bitmaps') }}
-- depends_on: {{ ref('int_basketry__item_counts') }}
select
    scope_code,
    budget,
    threshold as min_count,
    anchor_code,
    block_count,
    array({{ basketry.member('slot', 'item_code') }}) as members,
    array(anchor_code, item_code) as item_codes,
    2 as length,
    basket_count
from {{ ref('int_basketry__frequent_pairs') }}
