-- depends_on: {{ ref('int_basketry__item_codes') }} {{ ref('int_basketry__scopes') }}

with sides as (

    select
        scope_id,
        build_id,
        rule_id,
        side,
        item_id
    from {{ ref('basketry__rules') }}
        lateral view explode(map('antecedent', antecedent, 'consequent', consequent)) as side, item_ids
        lateral view explode(item_ids) as item_id

),

items as (

    select * from {{ ref('int_basketry__item_supports') }}
    where is_frequent

)

select /*+ broadcast(items) */
    items.segment,
    items.level,
    sides.scope_id,
    sides.build_id,
    sides.rule_id,
    sides.side,
    items.item_key,
    sides.item_id,
    items.item_name
from sides
inner join items on sides.scope_id = items.scope_id and sides.item_id = items.item_id
