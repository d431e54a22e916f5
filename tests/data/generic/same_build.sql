{#- Marts whose rows come from other counts than the summary's, as after a run that failed halfway. -#}
{% test same_build(model, marts) %}
  select mart, build_id
  from (
    {%- for mart in marts %}
    select '{{ mart }}' as mart, build_id from {{ ref('basketry', 'basketry__' ~ mart) }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
  ) as marts
  where build_id not in (select summary.build_id from {{ model }} as summary)
  group by mart, build_id
{% endtest %}
