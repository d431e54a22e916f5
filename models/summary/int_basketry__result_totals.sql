with results as (

    select
        scope_id,
        'itemset' as kind,
        length,
        false as is_significant
    from {{ ref('basketry__itemsets') }}

    union all

    select
        scope_id,
        'rule' as kind,
        null as length,
        is_significant
    from {{ ref('basketry__rules') }}

    union all

    select
        scope_id,
        'item' as kind,
        null as length,
        false as is_significant
    from {{ ref('basketry__rule_items') }}
    group by scope_id, item_key

)

select
    scope_id,
    count_if(kind = 'itemset') as itemset_count,
    count_if(kind = 'rule') as rule_count,
    count_if(is_significant) as significant_rule_count,
    count_if(kind = 'item') as items_in_rules,
    max(length) as longest_itemset
from results
group by scope_id
