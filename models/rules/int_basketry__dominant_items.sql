{{ config(materialized='ephemeral') }}
{%- set sql = basketry.dialect() %}

with rules as (

    select
        itemset_code,
        row_number() over (partition by scope_code order by excess_revenue desc, itemset_code asc) as place,
        least(count(*) over (partition by scope_code), 20) as top_rules
    from {{ basketry.input('int_basketry__rule_statistics') }}
    where is_published and is_significant and excess_revenue > 0

),

rule_items as (

    select
        rules.top_rules,
        {{ sql.explode('itemsets.item_codes') }} as item_code
    from rules
    inner join {{ basketry.input('int_basketry__itemsets') }} as itemsets on rules.itemset_code = itemsets.itemset_code
    where rules.place <= 20 and rules.top_rules >= 10

),

dominant as (

    select
        item_code,
        top_rules,
        count(*) as rule_count
    from rule_items
    group by item_code, top_rules
    having 2 * count(*) > top_rules

),

sentences as (

    select
        items.scope_code,
        '"' || items.item_id || '"' || if(items.item_name = items.item_id, '', ' ("' || items.item_name || '")')
        || ' is in ' || dominant.rule_count || ' of the top ' || dominant.top_rules
        || ' rules by money; if it is no product, leave it out with basketry_exclude_items.' as sentence
    from dominant
    inner join {{ basketry.input('int_basketry__item_counts') }} as items on dominant.item_code = items.item_code
    where items.level = 'item'

)

select
    scope_code,
    {{ sql.join('array_sort(array_agg(sentence))', "' '") }} as sentences
from sentences
group by scope_code
