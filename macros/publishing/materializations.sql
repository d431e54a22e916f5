{#- A working table or view. See macros/builds/versions.sql. -#}
{% materialization basketry_table, default %}
  {{ return(basketry.build_version('table')) }}
{% endmaterialization %}


{% materialization basketry_view, default %}
  {{ return(basketry.build_version('view')) }}
{% endmaterialization %}


{#- A published table, replaced in one step and only once its successor is complete. -#}
{% materialization basketry_mart, default %}
  {% if not basketry.is_on() %}
    {% do basketry.check_feature_is_off() %}
  {% endif %}
  {% set query = sql if basketry.is_on() else basketry.no_rows() %}
  {{ return(adapter.dispatch('publish', 'basketry')(query, basketry.new_version(query))) }}
{% endmaterialization %}


{#-
  Apriori loops until a length comes out empty and a dbt graph is static, so the loop lives here. A
  model that names a macro in `meta.grow_with` hands it its first rows, and becomes the query that
  the macro returns.
-#}
{% macro build_version(type) %}
  {% set existing = load_cached_relation(this) %}
  {% set earlier = basketry.earlier_versions(this) %}
  {% if not basketry.is_on() %}
    {% call noop_statement('main', 'OFF') %}{% endcall %}
    {% if existing or earlier %}
      {% do basketry.drop(existing or this.incorporate(type='view')) %}
      {% do basketry.drop_versions(earlier) %}
      {% do adapter.commit() %}
    {% endif %}
    {{ return({'relations': []}) }}
  {% endif %}

  {% set version = basketry.new_version(sql).incorporate(type=type) %}
  {% do basketry.run_all_hooks(pre_hooks) %}
  {% set grow_with = model.config.meta.get('grow_with') %}
  {% set query = basketry[grow_with](sql, version) if grow_with else sql %}
  {% call statement('main') %}
    {% if type == 'view' %}create or replace view {{ version }} as {{ query }}
    {% else %}{{ adapter.dispatch('create_version', 'basketry')(version, query) }}{% endif %}
  {% endcall %}

  {% do basketry.point_at(version, existing) %}
  {% do basketry.drop_versions(earlier) %}
  {% set result = basketry.finish(this.incorporate(type='view'), existing) %}
  {% do basketry.remember_version(version) %}
  {{ return(result) }}
{% endmacro %}


{#- Make the model's own name a view of this version. -#}
{% macro point_at(version, existing) %}
  {% if existing and not existing.is_view %}
    {% do basketry.drop(existing) %}
  {% endif %}
  {% do adapter.dispatch('replace_view', 'basketry')(version, existing) %}
{% endmacro %}


{% macro default__replace_view(version, existing) %}
  {% do basketry.run_statement('create or replace view ' ~ this ~ ' as select * from ' ~ version) %}
  {% do persist_docs(this.incorporate(type='view'), model) %}
{% endmacro %}


{#- One pass of a loop, as a table of its own: a statement that is sent twice then adds nothing. -#}
{% macro write_part(version, name, query) %}
  {% set part = version.incorporate(type='table', path={'identifier': version.identifier ~ '_part_' ~ name}) %}
  {% do basketry.run_statement(adapter.dispatch('create_version', 'basketry')(part, query)) %}
  {{ return(part) }}
{% endmacro %}


{#- A version goes before its parts, so that none is ever found without them. -#}
{% macro drop_versions(versions) %}
  {% for version in versions | sort(attribute='relation.identifier') %}
    {% do basketry.drop(version.relation) %}
  {% endfor %}
{% endmacro %}


{% macro drop(relation) %}
  {% do adapter.dispatch('drop_with_files', 'basketry')(relation) %}
  {% do adapter.cache_dropped(relation) %}
{% endmacro %}


{#- The steps that end dbt's own materializations. -#}
{% macro finish(relation, existing) %}
  {% do apply_grants(relation, config.get('grants'), should_revoke(existing, full_refresh_mode=true)) %}
  {% do basketry.run_all_hooks(post_hooks) %}
  {% do adapter.commit() %}
  {{ return({'relations': [relation]}) }}
{% endmacro %}


{% macro run_all_hooks(hooks) %}
  {% for hook in hooks %}
    {% do run_hooks([dict(hook, transaction=true)]) %}
  {% endfor %}
{% endmacro %}


{#- The adapter's own table materialization, which reads its query from the context. -#}
{% macro publish_with_adapter(query) %}
  {% do context.update(compiled_code=query, sql=query) %}
  {{ return(context['materialization_table_' ~ adapter.type()]()) }}
{% endmacro %}


{#- The contract's columns, and no rows. -#}
{% macro no_rows() -%}
  select * from ({{ get_empty_schema_sql(adapter.dispatch('contract_columns', 'basketry')()) }}) as blank where false
{%- endmacro %}


{% macro default__contract_columns() %}
  {{ return(model.columns) }}
{% endmacro %}


{#- Run a statement that has no result. Over Thrift, run_query() fails on those in Spark 3.5. -#}
{% macro run_statement(sql) %}
  {% call statement() %}{{ sql }}{% endcall %}
{% endmacro %}
