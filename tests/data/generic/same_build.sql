{#- Marts whose rows come from other counts than the summary's, as after a run that failed halfway. -#}
{% test same_build(model) %}
  {% set settings = basketry.settings() %}
  {% set marts = ['items', 'pairs', 'itemsets', 'rules', 'rule_items', 'recommendations']
    + (['rule_trends'] if settings.period else []) + (['evaluation'] if settings.evaluate else []) %}
  select mart, build_id
  from (
    {%- for mart in marts %}
    select '{{ mart }}' as mart, build_id from {{ ref('basketry', 'basketry__' ~ mart) }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
  ) as marts
  left anti join {{ model }} as summary using (build_id)
  group by mart, build_id
{% endtest %}
