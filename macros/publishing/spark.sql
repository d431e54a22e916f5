{#-
  Delta and Iceberg replace a table in one commit. Plain Parquet cannot: there the mart is a view of
  its latest version, and one metastore update moves it to the next. A rename would leave a moment
  with no table, and a fixed folder could be another table's.
-#}
{% macro spark__publish(query, version) %}
  {% set existing = load_cached_relation(this) %}
  {% set earlier = basketry.earlier_versions(this) %}
  {% set format = basketry.file_format() %}
  {% set is_replaceable = format in ['delta', 'iceberg'] and (not existing or basketry.describe(existing).format == format) %}

  {% if is_replaceable and not existing and config.get('location_root') %}
    {% do basketry.claim_folder() %}
  {% endif %}
  {% if is_replaceable and adapter.type() == 'databricks' %}
    {% set result = basketry.publish_with_adapter(query) %}
    {% do basketry.drop_versions(earlier) %}
    {{ return(result) }}
  {% endif %}

  {% do basketry.run_all_hooks(pre_hooks) %}
  {% if is_replaceable %}
    {#- The statement of dbt-spark's materialization, which itself would drop an Iceberg table that it takes for Hive's. -#}
    {% call statement('main') %}{{ create_table_as(false, this, query) }}{% endcall %}
  {% else %}
    {% do basketry.write_successor(version, query) %}
    {#- An Iceberg catalog makes an Iceberg table whatever format is asked for. -#}
    {% set format = basketry.describe(version).format %}
    {% if format in ['delta', 'iceberg'] %}
      {% do basketry.copy_successor(version, existing, format) %}
    {% else %}
      {% do basketry.point_at_successor(version, existing) %}
    {% endif %}
  {% endif %}
  {% do basketry.drop_versions(earlier) %}

  {% set published = this.incorporate(type='table' if format in ['delta', 'iceberg'] else 'view') %}
  {% if published.is_table %}
    {% do persist_docs(published.incorporate(is_iceberg=true) if format == 'iceberg' and adapter.type() == 'spark' else published, model) %}
  {% endif %}
  {{ return(basketry.finish(published, existing)) }}
{% endmacro %}


{#- CREATE OR REPLACE would take over a folder that holds files. A plain CREATE TABLE AS refuses it. -#}
{% macro claim_folder() %}
  {% do basketry.run_statement(
    create_table_as(false, this, basketry.no_rows()) | replace('create or replace table', 'create table if not exists', 1)
  ) %}
{% endmacro %}


{% macro write_successor(version, query) %}
  {% if (config.get('partition_by') or config.get('clustered_by')) and basketry.file_format() not in ['delta', 'iceberg'] %}
    {% do basketry.refuse(model.name ~ ' can be partitioned only with file_format delta or iceberg.') %}
  {% endif %}
  {% if config.get('contract').enforced and basketry.is_on() %}
    {% do get_assert_columns_equivalent(query) %}
  {% endif %}
  {% call statement('main') %}
    create table if not exists {{ version }} (
      {%- for column in model.columns.values() %}
      {{ adapter.quote(column.name) }} {{ column.data_type }}
      {%- if config.persist_column_docs() %} comment {{ basketry.string_literal(column.description) }}{% endif %}
      {{- ',' if not loop.last }}
      {%- endfor %}
    )
    {{ basketry.storage_clauses(version) }}
  {% endcall %}
  {% if basketry.is_on() %}
    {% call statement('main') %}insert overwrite table {{ version }} {{ query }}{% endcall %}
  {% endif %}
{% endmacro %}


{#- Spark's CREATE OR REPLACE VIEW drops the view first, so it serves only to set a new description. -#}
{% macro point_at_successor(version, existing) %}
  {% do apply_grants(version, config.get('grants'), false) %}
  {% if existing and not existing.is_view %}
    {% do basketry.drop(existing) %}
  {% endif %}
  {% set is_described = not config.persist_relation_docs() or (existing and model.description in (existing.information or '')) %}
  {% call statement() %}
    {% if existing and existing.is_view and is_described %}alter view {{ this }}
    {% else %}create or replace view {{ this }} {{ comment_clause() }}{% endif %}
    as select * from {{ version }}
  {% endcall %}
{% endmacro %}


{% macro copy_successor(version, existing, format) %}
  {% if existing and basketry.describe(existing).format != format %}
    {% do basketry.drop(existing) %}
    {% if config.get('location_root') and basketry.file_format() == format %}
      {% do basketry.claim_folder() %}
    {% endif %}
  {% endif %}
  {% call statement() %}
    {% if basketry.file_format() == format %}{{ create_table_as(false, this, 'select * from ' ~ version) }}
    {% else %}create or replace table {{ this }} using {{ format }} {{ location_clause() }} {{ comment_clause() }}
    as select * from {{ version }}{% endif %}
  {% endcall %}
  {% do basketry.drop(version) %}
{% endmacro %}
