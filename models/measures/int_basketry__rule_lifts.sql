{%- set settings = basketry.settings() %}

select
    *,
    {{ basketry.measure('lift') }} as lift
from {{ ref('int_basketry__rule_confidences') }}
where {{ basketry.reaches(
    ['basket_count', 'total_baskets'], ['antecedent_count', 'consequent_count'], settings.min_lift
) }}
