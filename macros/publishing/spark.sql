{#-
  Delta and Iceberg replace a table in one commit. Plain Parquet cannot: there the mart is a view of
  its latest version, and one metastore update moves it to the next. A rename would leave a moment
  with no table, and a fixed folder could be another table's.
-#}
{% macro spark__publish(query, version) %}
  {% set existing = load_cached_relation(this) %}
  {% set earlier = basketry.earlier_versions(this) %}
  {% set present = basketry.describe(existing).format if existing else none %}
  {% set format = 'iceberg' if present == 'iceberg' and not config.get('file_format') else basketry.file_format() %}

  {% do basketry.run_all_hooks(pre_hooks) %}
  {% if config.get('contract').enforced and basketry.is_on() %}
    {% do get_assert_columns_equivalent(query) %}
  {% endif %}
  {% set query = get_select_subquery(query) %}

  {% if format in ['delta', 'iceberg'] and present in [none, format] %}
    {% do basketry.replace_table(query, format, present) %}
  {% else %}
    {% do basketry.write_successor(version, query) %}
    {% set format = format if existing and existing.is_view else basketry.format_written(version) %}
    {% if format in ['delta', 'iceberg'] %}
      {% if existing and present != format %}
        {% do basketry.drop(existing) %}
      {% endif %}
      {% do basketry.replace_table('select * from ' ~ version, format, present) %}
      {% do basketry.drop(version) %}
    {% else %}
      {% do apply_grants(version, config.get('grants'), false) %}
      {% set earlier = basketry.drop_unpublished(earlier, existing) %}
      {% do basketry.point_at(version, existing) %}
    {% endif %}
  {% endif %}
  {% do basketry.drop_versions(earlier) %}

  {% set published = this.incorporate(type='table' if format in ['delta', 'iceberg'] else 'view') %}
  {% if published.is_table and config.persist_column_docs() %}
    {% for column in model.columns.values() %}
      {% do basketry.run_statement(
        'alter table ' ~ this ~ ' alter column ' ~ adapter.quote(column.name) ~ ' comment ' ~ basketry.string_literal(column.description)
      ) %}
    {% endfor %}
  {% endif %}
  {{ return(basketry.finish(published, existing)) }}
{% endmacro %}


{#-
  The statement of dbt-spark's materialization, which itself drops an Iceberg table that it takes for
  Hive's, and writes into whatever folder has the mart's name. Here a table keeps the folder that it
  has. A new one gets the usual folder only from Delta's plain CREATE, which refuses one with files.
-#}
{% macro replace_table(query, format, present) %}
  {% set root = config.get('location_root') if present != format else none %}
  {% set has_usual_folder = root and format == 'delta' and present is none %}
  {% call statement('main') %}
    {{ 'create table if not exists' if has_usual_folder else 'create or replace table' }} {{ this }}
    using {{ format }} {{ options_clause() }} {{ tblproperties_clause() }}
    {{ basketry.layout_clauses() }} {{ comment_clause() }}
    {%- if root %}
    location {{ basketry.string_literal(root ~ '/' ~ this.identifier ~ ('' if has_usual_folder else '__' ~ invocation_id[:8])) }}
    {%- endif %}
    as {{ query }}
  {% endcall %}
{% endmacro %}


{% macro layout_clauses() -%}
  {{ partition_cols(label='partitioned by') }} {{ clustered_cols(label='clustered by') }}
{%- endmacro %}


{#-
  Created before it is filled, so that the next run finds, and drops, what a killed one wrote. It has
  the mart's layout, so that a bad one fails while the mart is still there.
-#}
{% macro write_successor(version, query) %}
  {% if basketry.layout_clauses() | trim and basketry.file_format() not in ['delta', 'iceberg'] %}
    {% do basketry.refuse(model.name ~ ' can be partitioned only with file_format delta or iceberg.') %}
  {% endif %}
  {% call statement('main') %}
    create table if not exists {{ version }} (
      {%- for column in model.columns.values() %}
      {{ adapter.quote(column.name) }} {{ column.data_type }}
      {%- if config.persist_column_docs() %} comment {{ basketry.string_literal(column.description) }}{% endif %}
      {{- ',' if not loop.last }}
      {%- endfor %}
    )
    {{ basketry.storage_clauses(version) }} {{ basketry.layout_clauses() }}
  {% endcall %}
  {% if basketry.is_on() %}
    {% call statement('main') %}insert overwrite table {{ version }} {{ query }}{% endcall %}
  {% endif %}
{% endmacro %}


{#-
  A version that the mart does not show may be that of a run still going. Dropped after our swap, it
  could by then be the one shown. Dropped before, it makes that run fail. Returns the versions left.
-#}
{% macro drop_unpublished(versions, existing) %}
  {% if existing and existing.is_view and versions | length < 2 %}
    {{ return(versions) }}
  {% endif %}
  {% set details = run_query('describe table extended ' ~ this).rows if existing and versions else [] %}
  {% set shown = details | map(attribute=1) | join(' ') | lower %}
  {% set left = [] %}
  {% for version in versions %}
    {% if modules.re.search(modules.re.escape(version.relation.identifier) ~ '\\b', shown) %}
      {% do left.append(version) %}
    {% else %}
      {% do basketry.drop(version.relation) %}
    {% endif %}
  {% endfor %}
  {{ return(left) }}
{% endmacro %}


{#-
  Spark's CREATE OR REPLACE VIEW drops the view first, so it serves only to set new descriptions, and
  for Iceberg's views, which cannot be altered. A mart's columns take theirs from its version.
-#}
{% macro spark__replace_view(version, existing) %}
  {% set listed = existing.information or '' if existing else '' %}
  {% set is_described = not config.persist_relation_docs() or model.description in listed %}
  {% set query = 'select * from ' ~ version %}
  {% call statement() %}
    {% if config.persist_column_docs() and config.get('materialized') != 'basketry_mart' %}
      {{ create_view_as(this, query) }}
    {% elif existing and existing.is_view and is_described and 'iceberg-view' not in listed | lower %}
      alter view {{ this }} as {{ query }}
    {% else %}
      create or replace view {{ this }} {{ comment_clause() }} as {{ query }}
    {% endif %}
  {% endcall %}
{% endmacro %}
