{#- Whether a rule, given the ids of its sides, passes `antecedent_contains` and `consequent_in`. -#}
{% macro passes_item_filters(antecedent, consequent, settings) -%}
  {%- set sql = basketry.dialect() -%}
  {%- set id = basketry.match_id('id', settings) -%}
  (
    true
    {%- if settings.antecedent_contains %}
    and {{ sql.size(sql.keep(antecedent, 'id', basketry.is_listed(id, settings.antecedent_contains, settings))) }} > 0
    {%- endif %}
    {%- if settings.consequent_in %}
    and {{ sql.size(sql.keep(consequent, 'id', basketry.is_listed(id, settings.consequent_in, settings))) }}
      = {{ sql.size(consequent) }}
    {%- endif %}
  )
{%- endmacro %}
