{{ config(materialized='view') }}
{%- set widest = basketry.settings().max_consequent_length %}

with itemsets as (

    select * from {{ ref('int_basketry__itemset_supports') }}

),

subsets as (

    select
        *,
        {%- if widest == 1 %}
        array(consequent_code) as consequent_codes
    from itemsets
        lateral view explode(item_codes) as consequent_code
        {%- else %}
        explode(aggregate(
            item_codes,
            array(slice(item_codes, 1, 0)),
            (found, code) -> concat(found, transform(
                filter(found, subset -> size(subset) < least({{ widest or 'length' }}, length - 1)),
                subset -> array_append(subset, code)
            ))
        )) as consequent_codes
    from itemsets
        {%- endif %}
    where length > 1

),

splits as (

    select
        *,
        array_except(item_codes, consequent_codes) as antecedent_codes
    from subsets
    where size(consequent_codes) > 0

)

select /*+ shuffle_hash(antecedents), broadcast(consequents) */
    splits.scope_code,
    splits.item_codes,
    splits.antecedent_codes,
    splits.consequent_codes,
    splits.length,
    antecedents.length as antecedent_length,
    splits.basket_count,
    antecedents.basket_count as antecedent_count,
    consequents.basket_count as consequent_count,
    splits.total_baskets,
    splits.repeated_item_count
from splits
inner join itemsets as antecedents on splits.antecedent_codes = antecedents.item_codes
inner join itemsets as consequents on splits.consequent_codes = consequents.item_codes
{%- if widest %}
where consequents.length <= {{ widest }}
{%- endif %}
