{%- set sql = basketry.dialect() %}
{%- set longest = basketry.longest_itemset() %}
{%- set widths = range(1, [basketry.settings().max_consequent_length or longest, longest - 1] | min + 1) %}

with subsets as (

    select * from {{ basketry.input('int_basketry__subsets') }}
    where length > 1

),

consequents as (

    select * from {{ basketry.input('int_basketry__itemsets') }}
    where length <= {{ widths[-1] }}

),

scopes as (

    select * from {{ basketry.input('int_basketry__scopes') }}

),

splits_1 as (

    select
        itemset_code,
        length,
        basket_count,
        subset_code as antecedent_code,
        subset_count as antecedent_count,
        item_code as last_code,
        {{ sql.array('item_code') }} as consequent_codes
    from subsets

),

{%- for width in widths[1:] %}

-- Another item moves from the antecedent to the consequent.
splits_{{ width }} as (

    select
        splits.itemset_code,
        splits.length,
        splits.basket_count,
        subsets.subset_code as antecedent_code,
        subsets.subset_count as antecedent_count,
        subsets.item_code as last_code,
        array_append(splits.consequent_codes, subsets.item_code) as consequent_codes
    from splits_{{ width - 1 }} as splits
    inner join subsets on splits.antecedent_code = subsets.itemset_code and splits.last_code < subsets.item_code

),
{%- endfor %}

splits as (

    {% for width in widths -%}
    select * from splits_{{ width }}{{ ' union all' if not loop.last }}
    {% endfor %}

)

select /*+ broadcast(consequents, scopes) */
    consequents.scope_code,
    splits.itemset_code,
    splits.antecedent_code,
    consequents.itemset_code as consequent_code,
    splits.consequent_codes,
    splits.length,
    splits.length - consequents.length as antecedent_length,
    splits.basket_count,
    splits.antecedent_count,
    consequents.basket_count as consequent_count,
    scopes.total_baskets
from splits
inner join consequents on splits.consequent_codes = consequents.item_codes
inner join scopes on consequents.scope_code = scopes.scope_code
