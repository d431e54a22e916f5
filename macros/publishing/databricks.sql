{#- Where Databricks differs from Spark. For all else dbt falls back on the spark__ macros. -#}

{#- Under `use_materialization_v2` the adapter empties a table before it fills it, so it is not used. -#}
{% macro databricks__publish(query, version) %}
  {% if basketry.file_format() != 'delta' or adapter.get_behavior_flag_no_warn('use_materialization_v2') %}
    {{ return(basketry.spark__publish(query, version)) }}
  {% endif %}

  {% set existing = load_cached_relation(this) %}
  {% if config.get('location_root') and not existing %}
    {#- The adapter's CREATE OR REPLACE would take over a folder that holds files. A plain CREATE refuses it. -#}
    {% do basketry.run_statement(
      create_table_as(false, this.incorporate(type='table'), basketry.no_rows())
      | replace('create or replace table', 'create table if not exists', 1)
    ) %}
  {% elif existing and basketry.describe(existing).format != 'delta' %}
    {#- It would also drop a table of another format before the successor is written. -#}
    {{ return(basketry.spark__publish(query, version)) }}
  {% endif %}
  {% set result = basketry.publish_with_adapter(query) %}
  {% do basketry.drop_versions(basketry.earlier_versions(this)) %}
  {{ return(result) }}
{% endmacro %}


{#- The adapter sends SHOW VIEWS only to the current catalog, so the types come from its own list. -#}
{% macro databricks__schema_contents(relation) %}
  {% set contents = {} %}
  {% for row in run_query('show tables in ' ~ relation.without_identifier()) %}
    {% set listed = adapter.get_relation(relation.database, relation.schema, row[1]) %}
    {% do contents.update({row[1] | lower: 'view' if listed and listed.is_view else 'table'}) %}
  {% endfor %}
  {{ return(contents) }}
{% endmacro %}


{% macro databricks__drop_with_files(relation) %}
  {% do basketry.run_statement(get_drop_sql(relation)) %}
{% endmacro %}
