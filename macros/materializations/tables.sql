{#- What both materializations need to know about, and do to, a table. -#}

{% macro is_transactional() %}
  {{ return(config.get('file_format') in ['delta', 'iceberg']) }}
{% endmacro %}


{#- A field of a table's description, as dbt listed it when the run began. -#}
{% macro table_detail(relation, field) %}
  {% set match = modules.re.search('(?m)^' ~ field ~ ': (.*)$', relation.information or '') if relation %}
  {{ return(match.group(1) if match else '') }}
{% endmacro %}


{#- The same from the table's own catalog: the list takes an Iceberg table for a Hive one. -#}
{% macro current_detail(table, field) %}
  {% set rows = run_query('describe table extended ' ~ table).rows | selectattr('col_name', 'eq', field) | list %}
  {{ return(rows[-1].data_type if rows else '') }}
{% endmacro %}


{#- Run a statement that has no result. Over Thrift, run_query() fails on those in Spark 3.5. -#}
{% macro run_statement(sql) %}
  {% call statement() %}{{ sql }}{% endcall %}
{% endmacro %}


{#- The name and type of each column of a query, without running it. -#}
{% macro query_columns(query) %}
  {{ return(run_query('describe query ' ~ query).rows) }}
{% endmacro %}


{#-
  What follows the name in CREATE TABLE. Tables are created empty and then filled, since a killed
  CREATE TABLE AS leaves a folder that no catalog knows and that blocks the next attempt.
-#}
{% macro table_definition(query) -%}
  (
    {%- for name, type, _ in basketry.query_columns(query) %}
    `{{ name }}` {{ type }}
    {%- if config.persist_column_docs() and name in model.columns %}
      comment {{ basketry.string_literal(model.columns[name].description) }}
    {%- endif %}
    {{- ',' if not loop.last }}
    {%- endfor %}
  )
  using {{ config.get('file_format') or 'parquet' }} {{ options_clause() }} {{ comment_clause() }}
{%- endmacro %}


{#- Leave `this` with the given definition. A table that has it already is not touched. -#}
{% macro ensure_table(existing, definition) %}
  {% if config.get('partition_by') or config.get('clustered_by') %}
    {% do basketry.refuse(model.name ~ ' can be partitioned only with file_format delta or iceberg.') %}
  {% endif %}
  {% set properties = config.get('tblproperties') or {} %}
  {% set fingerprint = local_md5(definition ~ properties ~ config.get('location_root')) %}
  {% if fingerprint in basketry.table_detail(existing, 'Table Properties') %}
    {{ return(none) }}
  {% endif %}
  {% do basketry.drop_table(existing) %}
  {% call statement('create') %}
    create table {{ this }} {{ definition }} {{ location_clause() }}
    tblproperties (
      {%- for key, value in properties.items() %}'{{ key }}' = '{{ value }}', {% endfor -%}
      'basketry.definition' = '{{ fingerprint }}'
    )
  {% endcall %}
{% endmacro %}


{#- Emptied first, so that a drop that is killed halfway leaves no files in the way of its successor. -#}
{% macro drop_table(relation) %}
  {% if relation %}
    {% if basketry.table_detail(relation, 'Type') == 'MANAGED' and not (relation.is_delta or relation.is_iceberg) %}
      {% do basketry.run_statement('truncate table ' ~ relation) %}
    {% endif %}
    {% do adapter.drop_relation(relation) %}
  {% endif %}
{% endmacro %}


{#- Whether CREATE OR REPLACE can put the configured format in place of this table. -#}
{% macro is_replaceable(existing) %}
  {{ return(
    basketry.is_transactional()
    and (not existing or basketry.current_detail(existing, 'Provider') | lower == config.get('file_format'))
  ) }}
{% endmacro %}


{#- The steps that end dbt's own table materialization. -#}
{% macro finish_table(existing) %}
  {% set table = this.incorporate(type='table', is_iceberg=config.get('file_format') == 'iceberg') %}
  {% do apply_grants(table, config.get('grants'), should_revoke(existing, full_refresh_mode=true)) %}
  {% if basketry.is_transactional() %}
    {% do persist_docs(table, model) %}
  {% endif %}
  {{ run_hooks(post_hooks) }}
  {{ return({'relations': [table]}) }}
{% endmacro %}
