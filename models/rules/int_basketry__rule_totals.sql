{{ config(materialized='ephemeral') }}
{%- set sql = basketry.dialect() %}

with itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}

),

rules as (

    select * from {{ basketry.input('int_basketry__rule_statistics') }}
    where is_published

),

rule_items as (

    select
        scope_code,
        {{ sql.explode('item_codes') }} as item_code
    from itemsets
    where itemset_code in (select rules.itemset_code from rules)

),

results as (

    select
        scope_code,
        'itemset' as kind,
        length
    from itemsets

    union all

    select
        scope_code,
        if(is_significant, 'significant rule', 'rule') as kind,
        null as length
    from rules

    union all

    select
        scope_code,
        'bundle' as kind,
        null as length
    from {{ basketry.input('int_basketry__bundles') }}

    union all

    select
        scope_code,
        'item' as kind,
        null as length
    from rule_items
    group by scope_code, item_code

)

select
    scope_code,
    count(case when kind = 'itemset' then 1 end) as itemset_count,
    count(case when kind in ('rule', 'significant rule') then 1 end) as rule_count,
    count(case when kind = 'significant rule' then 1 end) as significant_rule_count,
    count(case when kind = 'bundle' then 1 end) as bundle_count,
    count(case when kind = 'item' then 1 end) as items_in_rules,
    max(length) as longest_itemset
from results
group by scope_code
