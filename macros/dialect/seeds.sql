{#-
  dbt reads 007 as 7 and NULL as no value, and dbt-spark sends cells unescaped, with integers as
  floats. These two macros load the file's own text instead. dbt looks for them in the root project
  only, so a consumer's seeds load as they always did.
-#}
{% macro spark__create_csv_table(model, agate_table) %}
  {% set types = basketry.seed_types(model, basketry.seed_text(model, agate_table)) %}
  {% set quoting = model.config.get('quote_columns') %}
  {{ return(dbt.spark__create_csv_table({'config': {'column_types': types, 'quote_columns': quoting}}, agate_table)) }}
{% endmacro %}


{% macro spark__load_csv_rows(model, agate_table) %}
  {% set cells = basketry.seed_text(model, agate_table) %}
  {% set types = basketry.seed_types(model, cells) %}
  {% for batch in cells.rows | map('list') | batch(50000) %}
    {% call statement('load_rows') %}
      insert into {{ this }}
      select
        {%- for name in cells.column_names %}
        cast(nullif(cells[{{ loop.index0 }}], '') as {{ types[name] }}){{ ',' if not loop.last }}
        {%- endfor %}
      from (select explode(from_json({{ basketry.string_literal(tojson(batch)) }}, 'array<array<string>>')) as cells)
    {% endcall %}
  {% endfor %}
  {{ return('-- ' ~ cells.rows | length ~ ' rows, sent as JSON') }}
{% endmacro %}


{#- The file again, every cell as text. Jinja cannot import agate, so the type comes from a table. -#}
{% macro seed_text(model, agate_table) %}
  {% set text = agate_table.from_object([{'column': 'text'}]).column_types[0] %}
  {% do text.null_values.clear() %}
  {{ return(agate_table.from_csv(
    agate_table.original_abspath,
    column_types=[text] * agate_table.column_names | length,
    encoding='utf-8-sig',
    delimiter=model.config.get('delimiter') or ',',
  )) }}
{% endmacro %}


{#- A column takes the first type that holds all of its cells without loss. Ids are always text. -#}
{% macro seed_types(model, cells) %}
  {% set patterns = {
    'bigint': '0|-?[1-9][0-9]{0,17}',
    'double': '(?=.{1,16}$)-?(0|[1-9][0-9]*)(\\.[0-9]+)?',
    'date': '[0-9]{4}-[0-9]{2}-[0-9]{2}',
    'timestamp': '[0-9]{4}-[0-9]{2}-[0-9]{2}[ T][0-9]{2}:[0-9]{2}:[0-9]{2}',
    'boolean': '(?i)true|false',
  } %}
  {% set types = {} %}
  {% for column in cells.columns %}
    {% set values = column.values_distinct() | select | list %}
    {% for type, pattern in patterns.items() if values and not modules.re.search('(?i)(^|[_ ])id$', column.name) %}
      {% set matcher = modules.re.compile(pattern) %}
      {% for value in values if not matcher.fullmatch(value) %}
        {#- One cell that does not fit rules the type out. -#}
      {% else %}
        {% do types.setdefault(column.name, type) %}
      {% endfor %}
    {% endfor %}
    {% do types.setdefault(column.name, 'string') %}
  {% endfor %}
  {% do types.update(model.config.get('column_types') or {}) %}
  {{ return(types) }}
{% endmacro %}
