{%- set sql = basketry.dialect() %}

with rules as (

    select * from {{ ref('int_basketry__named_rules') }}

),

items as (

    select * from {{ basketry.input('basketry__item_supports') }}
    where is_frequent

),

sides as (

    select
        scope_code,
        rule_id,
        {{ sql.size('antecedent') }} as antecedent_length,
        {{ sql.explode_numbered('antecedent || consequent', 'position', 'item_id') }}
    from rules

)

select /*+ broadcast(items) */
    items.segment,
    items.level,
    items.scope_id,
    items.build_id,
    sides.rule_id,
    if(sides.position < sides.antecedent_length, 'antecedent', 'consequent') as side,
    items.item_key,
    sides.item_id,
    items.item_name
from sides
inner join items on sides.scope_code = items.scope_code and sides.item_id = items.item_id
