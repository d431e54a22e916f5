{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set position = 'if(pairs.item_code < pairs.other_item_code, 0, 1)' %}

with pairs as (

    select * from {{ basketry.input('basketry__pair_lifts') }}

),

rules as (

    select * from {{ basketry.input('int_basketry__rule_statistics') }}
    where length = 2

),

itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}
    where length = 2

)

select
    pairs.segment,
    pairs.level,
    pairs.scope_id,
    pairs.build_id,
    pairs.item_key,
    pairs.item_id,
    pairs.item_name,
    pairs.other_item_key,
    pairs.other_item_id,
    pairs.other_item_name,
    pairs.basket_count,
    pairs.support,
    pairs.confidence,
    pairs.lift,
    {{ basketry.spans_categories('itemsets.categories', settings) }} as is_cross_category,
    cast({{ sql.at('totals.revenues', position) if settings.amount else 'null' }} as decimal(38, 6)) as item_revenue,
    rules.consequent_revenue as other_item_revenue,
    cast({{ 'totals.basket_revenue' if settings.amount else 'null' }} as decimal(38, 6)) as basket_revenue,
    rules.expected_count,
    rules.adjusted_lift,
    rules.adjusted_lift_lower,
    rules.customer_count,
    rules.is_significant,
    rules.excess_revenue
from pairs
inner join rules
    on pairs.itemset_code = rules.itemset_code and rules.antecedent_code = {{ basketry.pack('pairs.item_code') }}
inner join itemsets on pairs.itemset_code = itemsets.itemset_code
{%- if settings.amount %}
inner join {{ basketry.input('int_basketry__itemset_totals') }} as totals on pairs.itemset_code = totals.itemset_code
{%- endif %}
