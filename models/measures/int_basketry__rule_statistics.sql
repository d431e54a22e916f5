{%- set settings = basketry.settings() %}
{%- set counts = ['basket_count', 'antecedent_count', 'consequent_count', 'total_baskets'] %}

with rules as (

    select /*+ broadcast(scopes) */
        rules.*,
        scopes.repeated_item_count,
        {{ basketry.exact_confidence('rules.basket_count', 'rules.antecedent_count') }} as exact_confidence,
        -- ln(alpha / (2^(k-1) * m * C(m-1, k-1))), plus a margin for rounding so that a tie passes.
        -- Null where there are fewer than k repeated items.
        aggregate(
            sequence(1, rules.length - 1),
            ln({{ settings.alpha }}d) - ln(scopes.repeated_item_count) + 1e-9,
            (so_far, taken) -> so_far - ln(2 * (scopes.repeated_item_count - taken) / taken)
        ) as log_critical_value
    from {{ ref('int_basketry__rule_lifts') }} as rules
    inner join {{ ref('int_basketry__scopes') }} as scopes on rules.scope_code = scopes.scope_code

)

select
    *,
    {%- for name in [
        'leverage', 'conviction', 'jaccard', 'cosine', 'kulczynski', 'imbalance', 'certainty', 'zhang',
        'odds_ratio', 'chi_squared', 'confidence_lower', 'lift_lower',
    ] %}
    {{ basketry.measure(name) }} as {{ name }},
    {%- endfor %}
    {{ basketry.log_likelihood_ratio(excess=basketry.excess(*counts), *counts) }} as log_likelihood_ratio,
    double(exact_confidence - general_confidence) as improvement,
    exact_confidence <= general_confidence as is_redundant,
    exp({{ basketry.fisher_log_p(*counts) }}) as p_value,
    -- Each antecedent item is tested within the baskets of the parent rule that lacks it.
    case
        when size(consequent_codes) > 1 then null
        when log_critical_value is null then false
        else forall(parents, parent -> log_critical_value >= {{ basketry.fisher_log_p(
            'basket_count', 'antecedent_count', 'parent.basket_count', 'parent.antecedent_count'
        ) }})
    end as is_significant
from rules
