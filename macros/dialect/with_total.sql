{#- Each row of a relation, with the sum of `column` over the rows that have the same `keys` as `total`. -#}
{% macro with_total(relation, column, keys) %}
  {{ return(adapter.dispatch('with_total', 'basketry')(relation, column, keys)) }}
{% endmacro %}


{% macro default__with_total(relation, column, keys) -%}
  select *, cast(sum({{ column }}) over (partition by {{ keys }}) as bigint) as total from {{ relation }}
{%- endmacro %}


{#- DuckDB keeps a relation that is read twice, and hashes faster than it sorts for a window. -#}
{% macro duckdb__with_total(relation, column, keys) -%}
  select * from {{ relation }}
  inner join (
    select {{ keys }}, cast(sum({{ column }}) as bigint) as total from {{ relation }} group by all
  ) using ({{ keys }})
{%- endmacro %}
