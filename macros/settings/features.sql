{#-
  Whether the feature that a model names in `meta.feature` is on. Such models are never disabled, as
  something has to clear what they held: a working table is then dropped, and a mart has no rows.
-#}
{% macro is_on(feature=none) %}
  {% set feature = feature or (model.get('config', {}).get('meta') or {}).get('feature') %}
  {% if not feature or model.package_name != 'basketry' %}
    {{ return(true) }}
  {% endif %}
  {% set settings = basketry.settings() %}
  {{ return(true if {
    'customers': settings.customer_id,
    'segments': settings.segment_by,
    'trends': settings.period,
    'sales': settings.amount or settings.period,
    'totals': settings.amount or settings.customer_id,
    'evaluation': settings.evaluate,
    'popular_pairs': basketry.shares_pair_counts() and (settings.segment_by or settings.levels),
    'scorer_pairs': settings.evaluate or not basketry.shares_pair_counts(),
    'visits': settings.customer_id and settings.ordered_at,
    'alternatives': settings.customer_id and settings.levels,
    'offer_evaluation': settings.customer_id and settings.ordered_at and settings.evaluate,
  }[feature] else false) }}
{% endmacro %}
