{%- set sql = basketry.dialect() %}

with itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}

),

rules as (

    select * from {{ basketry.input('int_basketry__rule_statistics') }}
    where is_published and is_significant

),

best_rules as (

    select
        scope_code,
        itemset_code,
        antecedent_code,
        consequent_code,
        length,
        adjusted_lift,
        adjusted_lift_lower,
        row_number() over (partition by itemset_code order by adjusted_lift_lower desc, consequent_code asc) as place
    from rules

),

significant_pairs as (

    select
        *,
        {{ basketry.high_half('least(antecedent_code, consequent_code)') }} as item_code,
        {{ basketry.high_half('greatest(antecedent_code, consequent_code)') }} as other_code
    from best_rules
    where place = 1 and length = 2

),

members as (

    select
        itemset_code,
        item_codes,
        length,
        {{ sql.explode('item_codes') }} as item_code
    from itemsets
    where length > 2

),

member_pairs as (

    select
        *,
        {{ sql.explode('item_codes') }} as other_code
    from members

),

held_pairs as (

    select /*+ broadcast(significant_pairs) */
        significant_pairs.scope_code,
        member_pairs.itemset_code,
        member_pairs.length,
        significant_pairs.adjusted_lift,
        significant_pairs.adjusted_lift_lower,
        count(*) over (partition by member_pairs.itemset_code) as pair_count,
        row_number() over (
            partition by member_pairs.itemset_code
            order by significant_pairs.adjusted_lift_lower, significant_pairs.itemset_code
        ) as place
    from member_pairs
    inner join significant_pairs
        on member_pairs.item_code = significant_pairs.item_code
            and member_pairs.other_code = significant_pairs.other_code

),

-- An itemset can qualify by a rule of its own, and by all its pairs. The stronger ground stands.
grounds as (

    select
        scope_code,
        itemset_code,
        adjusted_lift,
        adjusted_lift_lower
    from best_rules
    where place = 1

    union all

    select
        scope_code,
        itemset_code,
        adjusted_lift,
        adjusted_lift_lower
    from held_pairs
    where place = 1 and 2 * pair_count = length * (length - 1)

)

select
    scope_code,
    itemset_code,
    max_by(adjusted_lift, adjusted_lift_lower) as adjusted_lift,
    max(adjusted_lift_lower) as adjusted_lift_lower
from grounds
group by scope_code, itemset_code
