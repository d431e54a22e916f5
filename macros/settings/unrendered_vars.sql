{#-
  The vars that apply to basketry, as they were typed. dbt has no documented way to list them, so
  this is the one use of `adapter.config`. Should that go away the result is empty: settings then
  come from var(), and misspelt ones pass unnoticed.
-#}
{% macro unrendered_vars() %}
  {% set project = adapter.config | default({}) %}
  {% set in_project = project.vars.to_dict() if project.vars and project.vars.to_dict else {} %}
  {% set found = {} %}
  {% for layer in [in_project, in_project.get('basketry'), project.cli_vars] if layer is mapping %}
    {% do found.update(layer) %}
  {% endfor %}
  {{ return(found) }}
{% endmacro %}
