{#- Scopes for which a total of this table is not the figure that the summary gives. -#}
{% test reconciles(model, total, summary_column) %}
  select scope_id, totals.total, summary.{{ summary_column }} as expected
  from (select scope_id, {{ total }} as total from {{ model }} group by scope_id) as totals
  full join {{ ref('basketry', 'basketry__run_summary') }} as summary using (scope_id)
  where coalesce(totals.total, 0) != coalesce(summary.{{ summary_column }}, 0)
{% endtest %}
