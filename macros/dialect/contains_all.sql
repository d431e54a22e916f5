{#- Whether an array holds every value of another. -#}
{% macro contains_all(array, values) %}
  {{ return(adapter.dispatch('array_holds_all', 'basketry')(array, values)) }}
{% endmacro %}


{% macro default__array_holds_all(array, values) -%}
  (size(array_except({{ values }}, {{ array }})) = 0)
{%- endmacro %}


{% macro duckdb__array_holds_all(array, values) -%}
  list_has_all({{ array }}, {{ values }})
{%- endmacro %}
