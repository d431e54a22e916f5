{#-
  A dictionary that lasts for the invocation, or for one node while dbt parses. It only saves work:
  whatever is missing from it is worked out again.
-#}
{% macro memo() %}
  {{ return((graph if execute else context).setdefault('basketry ' ~ invocation_id, {})) }}
{% endmacro %}


{#- Whether tables are being built. In `dbt compile`, `dbt docs` and unit tests, no model runs a query. -#}
{% macro is_running() %}
  {{ return(
    execute and flags.WHICH in ['run', 'build', 'retry'] and config.get('materialized') != 'unit' and basketry.is_on()
  ) }}
{% endmacro %}


{#- The first row of a query on working tables. These never change, so it is asked once. -#}
{% macro first_row(query) %}
  {% set memo = basketry.memo() %}
  {% if query not in memo %}
    {% do memo.update({query: run_query(query).rows | first | default(none)}) %}
  {% endif %}
  {{ return(memo[query]) }}
{% endmacro %}
