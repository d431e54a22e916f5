{#-
  A working table, rewritten in place. Apriori loops until a length comes out empty and a dbt graph
  is static, so the loop lives here: a model that names a macro in `meta.grow_with` has that macro
  append to its first rows. Nothing of this runs under `dbt compile`.
-#}
{% materialization basketry_counts, adapter='spark' %}
  {% set existing = load_cached_relation(this) %}
  {{ run_hooks(pre_hooks) }}

  {% if basketry.is_transactional() %}
    {% if not basketry.is_replaceable(existing) %}
      {% do basketry.drop_table(existing) %}
    {% endif %}
    {% call statement('main') %}{{ create_table_as(false, this, sql) }}{% endcall %}
  {% else %}
    {% do basketry.ensure_table(existing, basketry.table_definition(sql)) %}
    {% call statement('main') %}insert overwrite table {{ this }} {{ sql }}{% endcall %}
  {% endif %}

  {% set grow_with = model.config.meta.get('grow_with') %}
  {% if grow_with %}
    {% do basketry[grow_with](this) %}
  {% endif %}

  {{ return(basketry.finish_table(existing)) }}
{% endmaterialization %}
