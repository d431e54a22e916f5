{{ config(meta={'grow_with': 'grow_rules'}) }}
{{- basketry.check_materialization('basketry_counts') }}
{%- set widest = basketry.settings().max_consequent_length %}

-- Rules with one antecedent item, whose only parent is the rule with none. grow_rules() appends
-- the rest. No rule is filtered out here: one that is never published can still make another redundant.
-- depends_on: {{ ref('int_basketry__scopes') }}
select
    scope_code,
    item_codes,
    antecedent_codes,
    consequent_codes,
    length,
    antecedent_length,
    basket_count,
    antecedent_count,
    consequent_count,
    total_baskets,
    repeated_item_count,
    {{ basketry.exact_confidence('consequent_count', 'total_baskets') }} as general_confidence,
    boolean(null) as every_item_matters
from {{ ref('int_basketry__rule_splits') }}
where antecedent_length = 1{% if widest %} and length <= {{ 1 + widest }}{% endif %}
