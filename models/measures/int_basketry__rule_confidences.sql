{%- set settings = basketry.settings() %}

select
    *,
    {{ basketry.measure('support') }} as support,
    {{ basketry.measure('confidence') }} as confidence
from {{ ref('int_basketry__rule_counts') }}
where {{ basketry.reaches(['basket_count'], ['antecedent_count'], settings.min_confidence) }}
