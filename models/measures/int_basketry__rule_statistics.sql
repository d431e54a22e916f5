{%- set settings = basketry.settings() %}

with rules as (

    select
        *,
        {{ basketry.exact_confidence('basket_count', 'antecedent_count') }} - general_confidence as confidence_gain
    from {{ ref('int_basketry__rule_lifts') }}

),

tested as (

    {{ basketry.with_fisher_test('rules', 'basket_count', 'antecedent_count', 'consequent_count', 'total_baskets') }}

)

select
    scope_code,
    item_codes,
    antecedent_codes,
    consequent_codes,
    length,
    basket_count,
    antecedent_count,
    consequent_count,
    total_baskets,
    support,
    confidence,
    lift,
    {%- for name in [
        'leverage', 'conviction', 'jaccard', 'cosine', 'kulczynski', 'imbalance', 'certainty', 'zhang',
        'odds_ratio', 'chi_squared', 'confidence_lower', 'lift_lower',
    ] %}
    {{ basketry.measure(name) }} as {{ name }},
    {%- endfor %}
    log_likelihood_ratio,
    double(confidence_gain) as improvement,
    exp(log_p) as p_value,
    confidence_gain <= 0 as is_redundant,
    case
        when size(consequent_codes) > 1 then null
        when antecedent_length > 1 then every_item_matters
        else coalesce(log_p <= {{ basketry.log_critical_value(2, 'repeated_item_count', settings) }}, false)
    end as is_significant
from tested
