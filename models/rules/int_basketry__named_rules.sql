{{ config(materialized='ephemeral') }}
{%- set sides = ['antecedents.match_json', 'consequents.match_json'] %}

with rules as (

    select * from {{ basketry.input('int_basketry__rule_statistics') }}
    where is_published

),

itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}

),

scopes as (

    select * from {{ basketry.input('int_basketry__scopes') }}

)

select /*+ broadcast(scopes) */
    rules.*,
    scopes.segment,
    scopes.level,
    scopes.scope_id,
    scopes.build_id,
    {{ basketry.hash_key([basketry.json_key('scopes.scope_id')] + sides) }} as rule_id,
    {{ basketry.hash_key([basketry.json_text('scopes.level')] + sides) }} as rule_key,
    antecedents.item_ids as antecedent,
    consequents.item_ids as consequent,
    antecedents.label as antecedent_label,
    consequents.label as consequent_label,
    {{ basketry.is_cross_category('antecedents.categories', 'consequents.categories', basketry.settings()) }}
        as is_cross_category
from rules
inner join scopes on rules.scope_code = scopes.scope_code
inner join itemsets as antecedents on rules.antecedent_code = antecedents.itemset_code
inner join itemsets as consequents on rules.consequent_code = consequents.itemset_code
