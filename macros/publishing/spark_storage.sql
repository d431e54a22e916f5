{#- Where Spark keeps a version, and how to be rid of it. -#}

{% macro file_format() %}
  {{ return(config.get('file_format') or ('delta' if adapter.type() == 'databricks' else 'parquet')) }}
{% endmacro %}


{% macro spark__create_version(version, query) %}
  create table if not exists {{ version }} {{ basketry.storage_clauses(version) }} as {{ query }}
{% endmacro %}


{#-
  The folder has the version's name, so nothing else can be in it. Databricks cannot delete an external
  table's files and always has managed storage, so its versions ignore `location_root`.
-#}
{% macro storage_clauses(version) -%}
  using {{ basketry.file_format() }} {{ options_clause() }}
  {%- if config.get('location_root') and adapter.type() == 'spark' %}
  location {{ basketry.string_literal(config.get('location_root') ~ '/' ~ version.identifier) }}
  {%- endif %}
  {%- if config.get('tblproperties') %} {{ tblproperties_clause() }}{% endif %}
{%- endmacro %}


{#- An Iceberg catalog leaves views out of SHOW TABLES, and the others leave them in. -#}
{% macro spark__schema_contents(relation) %}
  {% set contents = {} %}
  {% for type in ['table', 'view'] %}
    {% for row in run_query('show ' ~ type ~ 's in ' ~ relation.without_identifier()) %}
      {% do contents.update({row[1] | lower: type}) %}
    {% endfor %}
  {% endfor %}
  {{ return(contents) }}
{% endmacro %}


{#- What a table really is. dbt's own list takes an Iceberg table for a Hive one. -#}
{% macro describe(relation) %}
  {% set fields = {} %}
  {% for row in ([] if relation.is_view else run_query('describe table extended ' ~ relation)) %}
    {% do fields.update({row[0]: row[1]}) %}
  {% endfor %}
  {{ return({
    'format': fields.get('Provider', '') | lower,
    'is_external': fields.get('Type') == 'EXTERNAL' or fields.get('External') == 'true',
    'folder': fields.get('Location', ''),
    'is_signed': ('build_id' in fields and 'scope_id' in fields) or 'basketry.definition' in fields.get('Table Properties', ''),
  }) }}
{% endmacro %}


{#- An Iceberg catalog makes an Iceberg table whatever format is asked for. One new table shows what it does. -#}
{% macro format_written(version) %}
  {% set memo, key = basketry.memo(), 'format of ' ~ version.without_identifier() ~ ' for ' ~ basketry.file_format() %}
  {% if key not in memo %}
    {% do memo.update({key: basketry.describe(version).format}) %}
  {% endif %}
  {{ return(memo[key]) }}
{% endmacro %}


{#-
  DROP deletes a managed table's files, but not an external table's, nor Iceberg's without PURGE. Those
  go only if they are basketry's: a version, or a table that it wrote under the model's own name.
-#}
{% macro spark__drop_with_files(relation) %}
  {% set listed = (load_cached_relation(relation) or relation).information or '' %}
  {% set is_plain = relation.is_view or ('Type: MANAGED' in listed and 'iceberg' not in listed | lower) %}
  {% set table = {} if is_plain else basketry.describe(relation) %}
  {% set is_ours = table and (
    basketry.parse_version(this, relation) or table.is_signed
    or (table.format in ['delta', 'iceberg'] and this.identifier.startswith(('int_basketry__', 'stg_basketry__')))
  ) %}

  {% set purge = ' purge' if is_ours and table.format == 'iceberg' else '' %}
  {% do basketry.run_statement('drop ' ~ relation.type ~ ' if exists ' ~ relation ~ purge) %}
  {% set own_folder = '(?i)/' ~ modules.re.escape(this.identifier) ~ '(__\\w+)?/?$' %}
  {% if is_ours and table.is_external and not purge and modules.re.search(own_folder, table.folder) %}
    {% do basketry.delete_folder(table.folder) %}
  {% endif %}
{% endmacro %}


{#-
  Spark SQL deletes a folder only along with a managed table, so this one becomes a partition of such a
  table. A schema with no location, as Glue allows, has no managed tables: there it can only be emptied.
-#}
{% macro delete_folder(folder) %}
  {% set location = basketry.string_literal(folder) %}
  {% set schema = run_query('describe database ' ~ this.without_identifier()).rows %}
  {% if schema | selectattr(0, 'eq', 'Location') | selectattr(1) | list %}
    {% set bin = basketry.new_version('') ~ '_part_bin' %}
    {% do basketry.run_statement('create table if not exists ' ~ bin ~ ' (unused int, folder int) using parquet partitioned by (folder)') %}
    {% do basketry.run_statement('alter table ' ~ bin ~ ' add if not exists partition (folder = 1) location ' ~ location) %}
    {% do basketry.run_statement('drop table if exists ' ~ bin) %}
  {% else %}
    {% do basketry.run_statement(
      'insert overwrite directory ' ~ location ~ ' using parquet select 1 as unused where false'
    ) %}
  {% endif %}
{% endmacro %}
