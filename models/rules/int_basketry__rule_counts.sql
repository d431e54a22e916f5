{{ config(materialized='basketry_view', meta={'grow_with': 'grow_rules'}) }}

-- Rules with one antecedent item, whose only parent is the rule with none. No rule is filtered out
-- here: one that is never published can still make another redundant. grow_rules() adds the rest, and reads:
-- {{ basketry.input('int_basketry__subsets') }}
-- {{ basketry.input('int_basketry__scopes') }}
select
    *,
    {{ basketry.measure('support', n='consequent_count') }} as general_confidence
from {{ basketry.input('int_basketry__rule_splits') }}
where antecedent_length = 1
