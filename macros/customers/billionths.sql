{#- A weight as a whole number, so that its sums do not depend on the order of rows or on the engine. -#}
{% macro billionths(weight) -%}
  cast(floor(1e9 * {{ weight }} + 0.5e0) as bigint)
{%- endmacro %}
