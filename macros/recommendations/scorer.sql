{#- An item's weight plus that of eight one-item baskets, which tempers what rare items claim. -#}
{% macro shrunk(weight) -%}
  ({{ weight }} + 8e9)
{%- endmacro %}


{#- In whole billionths, so that sums, and with them ranks, never depend on row order. -#}
{% macro basket_weight() -%}
  cast(floor(1e9 / sqrt(greatest(item_count, 1))) as int)
{%- endmacro %}


{#- The code of the whole at item level. It is known before the mining, which can then run alongside. -#}
{% macro whole_scope() -%}
  select min(scope_code) as scope_code
  from (select /*+ coalesce(1) */ * from {{ basketry.input('int_basketry__item_counts') }}) as items
  where segment = '(all)' and level = 'item'
{%- endmacro %}


{#- Under auto the mining counts every pair down to `min_count`, which is just what the scorer needs. -#}
{% macro shares_pair_counts() %}
  {% set settings = basketry.settings() %}
  {{ return(settings.min_support == 'auto' and settings.max_length != 1) }}
{% endmacro %}


{#- The scorer reads the whole at item level, and twice when it is evaluated. -#}
{% macro partitions_for_scorer() %}
  {{ return(basketry.partitions_for('scorer_pairs') * (2 if basketry.settings().evaluate else 1)) }}
{% endmacro %}
