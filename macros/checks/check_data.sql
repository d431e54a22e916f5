{#- A quantity, amount or time that is there but unreadable would skew results unnoticed. -#}
{% macro check_values(lines) %}
  {% set settings = basketry.settings() %}
  {% if execute and (settings.quantity or settings.amount or settings.ordered_at) %}
    {% for row in run_query('select unreadable from ' ~ lines ~ ' where unreadable is not null limit 1') %}
      {% do basketry.refuse(row[0] ~ '. Convert it in the setting, or leave such lines out with basketry_where.') %}
    {% endfor %}
  {% endif %}
  {{ return('') }}
{% endmacro %}


{#- A basket's pairs grow with the square of its size, and a huge one is usually a placeholder id. -#}
{% macro check_basket_sizes(baskets) %}
  {% if execute and not basketry.settings().max_basket_size %}
    {% set query %}
      select concat('basket "', basket_id, '" has ', format_number(item_count, 0), ' distinct items')
      from {{ baskets }}
      where item_count > 10000
      order by item_count desc, basket_id asc
      limit 1
    {% endset %}
    {% for row in run_query(query) %}
      {% do basketry.refuse(
        row[0] ~ ', more than 10,000. Check basketry_basket_id, or set basketry_max_basket_size to leave such baskets out.'
      ) %}
    {% endfor %}
  {% endif %}
  {{ return('') }}
{% endmacro %}


{#- Item codes change with each run, so counts from a run that stopped halfway must not be published. -#}
{% macro check_counts_are_complete() %}
  {% set query %}
    select /*+ coalesce(1) */ build_id
    from (
      (select build_id from {{ ref('int_basketry__item_codes') }} limit 1)
      union all
      (select build_id from {{ ref('int_basketry__scopes') }} where item_count > 0 limit 1)
    )
  {% endset %}
  {% set builds = run_query(query).columns[0].values() %}
  {% if builds and (builds | length == 1 or builds[0] != builds[1]) %}
    {% do basketry.refuse('the count tables come from a run that did not finish. Rebuild them: --select +' ~ model.name) %}
  {% endif %}
{% endmacro %}


{#- A root project's `+materialized` outranks a package's, and would skip the mining loop. -#}
{% macro check_materialization(expected) %}
  {% if execute and config.get('materialized') != expected and model.resource_type == 'model' %}
    {% do basketry.refuse(
      model.name ~ ' must be materialized as ' ~ expected ~ ', not ' ~ config.get('materialized')
      ~ ". In dbt_project.yml, move +materialized from the top of models: to under your own project's name."
    ) %}
  {% endif %}
  {{ return('') }}
{% endmacro %}
