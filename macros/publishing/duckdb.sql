{% macro duckdb__publish(query, version) %}
  {% do basketry.duckdb__contract_columns() %}
  {{ return(basketry.publish_with_adapter(query)) }}
{% endmacro %}


{#- Contracts are written in Spark's types, of which DuckDB knows all but the arrays. -#}
{% macro duckdb__contract_columns() %}
  {% for column in model.columns.values() %}
    {% do column.update(data_type=modules.re.sub('array<(.*)>', '\\1[]', column.data_type)) %}
  {% endfor %}
  {{ return(model.columns) }}
{% endmacro %}


{% macro duckdb__create_version(version, query) %}
  create table if not exists {{ version }} as {{ query }}
{% endmacro %}


{% macro duckdb__drop_with_files(relation) %}
  {% do basketry.run_statement('drop ' ~ relation.type ~ ' if exists ' ~ relation) %}
{% endmacro %}


{% macro duckdb__schema_contents(relation) %}
  {% set contents = {} %}
  {% for _, name, _, type in list_relations_without_caching(relation.without_identifier()) %}
    {% do contents.update({name | lower: type}) %}
  {% endfor %}
  {{ return(contents) }}
{% endmacro %}
