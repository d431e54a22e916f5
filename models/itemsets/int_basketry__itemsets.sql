{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set positions = range(basketry.longest_itemset()) %}
{%- set codes = basketry.numbered('code_', positions) %}

with scopes as (

    select * from {{ basketry.input('int_basketry__scopes') }}

),

candidate_items as (

    select * from {{ basketry.input('int_basketry__item_counts') }}
    where basket_count >= min_count

),

counted as (

    select
        scope_code,
        anchor_code,
        members,
        length,
        basket_count
    from {{ basketry.input('int_basketry__itemset_counts') }}

    union all

    select
        scope_code,
        item_code as anchor_code,
        null as members,
        1 as length,
        basket_count
    from candidate_items

),

frequent as (

    select /*+ broadcast(scopes) */
        counted.*,
        scopes.scope_id,
        {%- for position in positions[1:] %}
        {{ basketry.low_half(sql.at('counted.members', position - 1)) }} as code_{{ position }},
        {%- endfor %}
        counted.anchor_code as code_0
    from counted
    inner join scopes on counted.scope_code = scopes.scope_code
    where counted.basket_count >= scopes.min_count

),

numbered as (

    select
        *,
        {{ basketry.itemset_code(codes) }} as itemset_code
    from frequent

),

-- The id comes first in the struct, so that a sorted array of items is in id order.
labels as (

    select
        item_code,
        {{ sql.struct('item_id, item_name, match_id, category') }} as item
    from candidate_items

),

-- One broadcast join per position avoids exploding, shuffling and regrouping every row.
named as (

    select /*+ broadcast(label_{{ positions | join(', label_') }}) */
        numbered.*,
        {{ sql.sorted(sql.slice(sql.array(codes | join(', ')), 0, 'length')) }} as item_codes,
        {{ sql.sorted(sql.slice(sql.array('label_' ~ positions | join('.item, label_') ~ '.item'), 0, 'length')) }}
            as items
    from numbered
    {%- for position in positions %}
    left join labels as label_{{ position }} on numbered.code_{{ position }} = label_{{ position }}.item_code
    {%- endfor %}

),

keyed as (

    select
        *,
        {{ sql.json(sql.sorted(sql.field('items', 'match_id')) if settings.ignore_case
            else sql.field('items', 'item_id')) }} as match_json
    from named

)

select
    itemset_code,
    scope_code,
    anchor_code,
    members,
    item_codes,
    length,
    basket_count,
    {{ basketry.hash_key([basketry.json_key('scope_id'), 'match_json']) }} as itemset_id,
    match_json,
    {{ sql.field('items', 'item_id') }} as item_ids,
    {{ sql.field('items', 'item_name') }} as item_names,
    {{ sql.join(sql.field('items', 'item_name'), "', '") }} as label,
    {{ sql.each('items', 'item', basketry.match_id('item.category', settings)) if settings.levels
        else 'cast(null as string)' }}
        as categories
from keyed
