{#-
  Spark sizes partitions by the bytes that it shuffles, and cannot see that each basket then explodes
  into its pairs: one task gets them all, and spills. This many partitions hold four million each.
-#}
{% macro partitions_for_pairs(condition='true') %}
  {% set baskets = ref('int_basketry__baskets') %}
  {% if not execute or not load_relation(baskets) %}
    {{ return(2) }}
  {% endif %}
  {% set query %}
    select bigint(coalesce(sum(pow(item_count, 2)), 0) / 4e6)
    from {{ baskets }}
    where not is_oversized and {{ condition }}
  {% endset %}
  {{ return([2 + run_query(query).rows[0][0] | int, 10000] | min) }}
{% endmacro %}


{#- The same for the scorer, which reads the whole at item level, and twice when it is evaluated. -#}
{% macro partitions_for_scorer() %}
  {% set partitions = basketry.partitions_for_pairs("segment = '(all)' and level = 'item'") %}
  {{ return(partitions * (2 if basketry.settings().evaluate else 1)) }}
{% endmacro %}


{#- The session's own number, for rows that cannot be sized ahead. Naming it stops Spark from merging them. -#}
{% macro session_partitions() %}
  {{ return(run_query('set spark.sql.shuffle.partitions').rows[0][1] | int(200) if execute else 200) }}
{% endmacro %}
