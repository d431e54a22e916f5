{#- The names of columns that stand for an array's positions: slot_0, slot_1 and so on. -#}
{% macro numbered(prefix, positions) %}
  {% set names = [] %}
  {% for position in positions %}
    {% do names.append(prefix ~ position) %}
  {% endfor %}
  {{ return(names) }}
{% endmacro %}


{#- An itemset's `item_codes` less the one at `position`. -#}
{% macro subset_codes() -%}
  {%- set sql = basketry.dialect() -%}
  {{ sql.slice('item_codes', 0, 'position') }} || {{ sql.slice('item_codes', 'position + 1', 'length') }}
{%- endmacro %}
