{#-
  A published table, replaced only once its successor is complete. Delta and Iceberg do that in one
  commit. On Parquet the successor is written as a scratch table, and the mart is then pointed at
  its folder: one metastore update, where a rename would leave a moment with no table.
-#}
{% materialization basketry_mart, adapter='spark' %}
  {% set existing = load_cached_relation(this) %}
  {{ run_hooks(pre_hooks) }}
  {% do basketry.check_counts_are_complete() %}

  {% set prefix = this.identifier | lower ~ '__next_' %}
  {% for row in run_query('show tables in ' ~ this.schema ~ " like '" ~ prefix ~ "*'") %}
    {% do basketry.drop_leftover(this.incorporate(path={'identifier': row[1]}), existing) %}
  {% endfor %}

  {% if basketry.is_replaceable(existing) %}
    {% call statement('main') %}{{ create_table_as(false, this, sql) }}{% endcall %}
  {% else %}
    {% set successor = this.incorporate(type='table', path={'identifier': prefix ~ invocation_id[:8]}) %}
    {% do basketry.replace_through(successor, existing, sql) %}
  {% endif %}

  {{ return(basketry.finish_table(existing)) }}
{% endmaterialization %}


{% macro replace_through(successor, existing, query) %}
  {% set definition = basketry.table_definition(query) %}
  {% call statement('create_successor') %}
    create table {{ successor }} {{ definition }}
    tblproperties ('basketry.replaces' = {{ basketry.string_literal(basketry.table_detail(existing, 'Location')) }})
  {% endcall %}
  {% if config.get('contract').enforced %}
    {% do get_assert_columns_equivalent('select * from ' ~ successor) %}
  {% endif %}
  {% if config.get('location_root') and not basketry.is_transactional() %}
    {% do basketry.set_location(successor, config.get('location_root') ~ '/' ~ successor.identifier) %}
  {% endif %}
  {% call statement('main') %}insert overwrite table {{ successor }} {{ query }}{% endcall %}

  {% if basketry.is_transactional() %}
    {% do basketry.drop_table(existing) %}
    {% do basketry.run_statement(create_table_as(false, this, 'select * from ' ~ successor)) %}
  {% else %}
    {% do basketry.ensure_table(existing, definition) %}
    {% set retired = basketry.current_detail(this, 'Location') %}
    {% do basketry.set_location(this, basketry.current_detail(successor, 'Location')) %}
    {% do basketry.set_location(successor, retired) %}
  {% endif %}
  {% do basketry.run_statement('drop table ' ~ successor) %}
{% endmacro %}


{#- A run killed between the two moves leaves its scratch table on the mart's own folder. -#}
{% macro drop_leftover(leftover, existing) %}
  {% set location = basketry.current_detail(leftover, 'Location') %}
  {% if existing and location == basketry.table_detail(existing, 'Location') %}
    {% set replaced = run_query('show tblproperties ' ~ leftover ~ " ('basketry.replaces')").rows[0][1] %}
    {% do basketry.set_location(leftover, replaced or location ~ '_retired') %}
  {% endif %}
  {% do basketry.run_statement('drop table ' ~ leftover) %}
{% endmacro %}


{% macro set_location(table, location) %}
  {% do basketry.run_statement('alter table ' ~ table ~ ' set location ' ~ basketry.string_literal(location)) %}
{% endmacro %}
