{%- set settings = basketry.settings() %}

with named_rules as (

    select * from {{ ref('int_basketry__named_rules') }}

),

itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}

),

rules as (

    select
        named_rules.*,
        itemsets.itemset_id,
        {{ 'comparisons.whole_confidence' if settings.segment_by else 'cast(null as double)' }} as whole_confidence,
        {{ 'comparisons.differs_from_whole' if settings.segment_by else 'cast(null as boolean)' }}
            as differs_from_whole,
        {{ 'if(named_rules.is_significant, trends.trend, null)' if settings.period else 'cast(null as string)' }}
            as trend
    from named_rules
    inner join itemsets on named_rules.itemset_code = itemsets.itemset_code
    {%- if settings.segment_by %}
    left join {{ ref('int_basketry__comparisons') }} as comparisons
        on named_rules.itemset_code = comparisons.itemset_code
            and named_rules.antecedent_code = comparisons.antecedent_code
    {%- endif %}
    {%- if settings.period %}
    left join {{ ref('int_basketry__trends') }} as trends on named_rules.itemset_code = trends.itemset_code
    {%- endif %}

),

tested as (

    {{ basketry.with_fisher_test('rules', 'basket_count', 'antecedent_count', 'consequent_count', 'total_baskets') }}

)

select
    segment,
    level,
    scope_id,
    build_id,
    rule_id,
    rule_key,
    itemset_id,
    antecedent,
    consequent,
    antecedent_label,
    consequent_label,
    length,
    basket_count,
    antecedent_count,
    consequent_count,
    total_baskets,
    {%- for name in [
        'support', 'confidence', 'lift', 'leverage', 'conviction', 'jaccard', 'cosine', 'kulczynski', 'imbalance',
        'certainty', 'zhang', 'odds_ratio', 'chi_squared',
    ] %}
    {{ basketry.measure(name) }} as {{ name }},
    {%- endfor %}
    log_likelihood_ratio,
    improvement,
    {{ basketry.measure('confidence_lower') }} as confidence_lower,
    {{ basketry.measure('lift_lower') }} as lift_lower,
    exp(log_p) as p_value,
    is_significant,
    improvement <= 0 as is_redundant,
    is_cross_category,
    consequent_revenue,
    excess_revenue,
    expected_count,
    adjusted_lift,
    adjusted_lift_lower,
    customer_count,
    whole_confidence,
    differs_from_whole,
    trend
from tested
