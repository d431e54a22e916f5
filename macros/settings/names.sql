{#- Coercions for columns, hierarchy levels and item ids. -#}

{#- A column is any SQL expression. Bare words that can only be a name, such as Order ID, get quoted. -#}
{% macro as_column(given) %}
  {% if given.value is none %}
    {{ return(none) }}
  {% elif given.value is not string or not given.value | trim %}
    {% do basketry.refuse_value(given, 'a column name or a SQL expression, as text') %}
  {% endif %}
  {% set column = given.value | trim %}
  {% set is_words = modules.re.fullmatch('\\w+( \\w+)*', column) and (' ' in column or not column.isascii()) %}
  {% set has_keyword = modules.re.search(
    '(?i)^(case|not) | (and|or|is|in|div|between|like|ilike|rlike|collate) ', column
  ) %}
  {{ return(adapter.quote(column) if is_words and not has_keyword else column) }}
{% endmacro %}


{% macro as_columns(given) %}
  {% set columns = [] %}
  {% for column in basketry.as_list(given.value) or [''] %}
    {% do columns.append(basketry.as_column(dict(given, value=column or ''))) %}
  {% endfor %}
  {{ return(columns) }}
{% endmacro %}


{% macro as_levels(given) %}
  {% set levels = [] %}
  {% for entry in basketry.as_list(given.value) %}
    {% set level = entry if entry is mapping else {'name': entry, 'column': entry} %}
    {% if level | map('string') | sort != ['column', 'name'] or level.name is not string or not level.name | trim %}
      {% do basketry.refuse_value(dict(given, value=entry), 'a list of column names, or of {name: ..., column: ...}') %}
    {% endif %}
    {% set label = level.name.strip(' `"') %}
    {% if label | lower in ['item'] + levels | map(attribute='name') | map('lower') | list %}
      {% do basketry.refuse_value(dict(given, value=entry), 'a name other than item that no other level has') %}
    {% endif %}
    {% do levels.append({'name': label, 'column': basketry.as_column(dict(given, value=level.column or ''))}) %}
  {% endfor %}
  {{ return(levels) }}
{% endmacro %}


{% macro as_ids(given) %}
  {% set ids = [] %}
  {% for id in basketry.as_list(given.value) %}
    {% if id is not string or not id.strip(basketry.whitespace()) %}
      {% do basketry.refuse_value(
        dict(given, value=id), "item ids as text. Quote each one, as in '0123': YAML reads a bare 0123 as 83"
      ) %}
    {% endif %}
    {% do ids.append(id.strip(basketry.whitespace())) %}
  {% endfor %}
  {{ return(ids | unique(case_sensitive=true) | list) }}
{% endmacro %}


{% macro as_list(value) %}
  {{ return(value if value is sequence and value is not string and value is not mapping else [value]) }}
{% endmacro %}
