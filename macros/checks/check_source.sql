{#-
  The kind of each column setting: integer, float, double, decimal, date, timestamp or text. Names the
  setting at fault when the source, or a column of it, cannot be read.
-#}
{% macro column_kinds(source) %}
  {% if not basketry.is_running() %}
    {{ return({}) }}
  {% elif not source %}
    {% do basketry.refuse(
      'set the var basketry_source to your table of order lines,'
      ~ ' for example "{{ ref(\'my_project\', \'order_lines\') }}".'
    ) %}
  {% endif %}

  {% set settings = basketry.settings() %}
  {% set columns = [] %}
  {% for key in [
    'basket_id', 'item_id', 'item_name', 'quantity', 'amount', 'ordered_at', 'customer_id',
    'segment_by', 'levels', 'where',
  ] %}
    {% for column in basketry.as_list(settings[key] or []) %}
      {% do columns.append(('basketry_' ~ key, column.column if key == 'levels' else column)) %}
    {% endfor %}
  {% endfor %}
  {% set query = 'select (' ~ columns | map('last') | join('), (') ~ ') from ' ~ source %}
  {% do basketry.check_source(source, columns, query) %}

  {% set kinds = {} %}
  {% for described in basketry.query_columns(query) %}
    {% set name, column = columns[loop.index0] %}
    {% set type = described[1] | lower %}
    {% if modules.re.match('array|map|struct|.*\\]$', type) or (name == 'basketry_where' and type != 'boolean') %}
      {% do basketry.refuse(name ~ ' is "' ~ column ~ '", which cannot be of type ' ~ type ~ '.') %}
    {% endif %}
    {% set match = modules.re.match(
      '(?P<integer>u?(tiny|small|big)?int(eger)?$)|(?P<float>float)|(?P<double>double)'
      ~ '|(?P<decimal>decimal)|(?P<date>date)|(?P<timestamp>timestamp)', type
    ) %}
    {% do kinds.update({column: match.lastgroup if match else 'text'}) %}
  {% endfor %}
  {{ return(kinds) }}
{% endmacro %}


{#- Such ids need no numbering, which DuckDB does on one thread. -#}
{% macro has_integer_basket_ids() %}
  {% set query = 'select basket_id from ' ~ basketry.input('stg_basketry__lines') %}
  {{ return(basketry.is_running() and 'int' in basketry.query_columns(query)[0][1] | lower) }}
{% endmacro %}


{% macro check_source(source, columns, query) %}
  {% set error = basketry.analysis_error(query) %}
  {% set source_error = error and basketry.analysis_error('select * from ' ~ source) %}
  {% if source_error %}
    {% set hint = ' If it is a seed, run dbt seed first.' if project_name == 'basketry' %}
    {% do basketry.refuse('basketry_source is ' ~ source ~ ', which cannot be read: ' ~ source_error ~ hint) %}
  {% endif %}

  {% set available = basketry.query_columns('select * from ' ~ source) | map('first') | list %}
  {% for name, column in columns %}
    {% set is_name = modules.re.fullmatch('(?i)(?!true$|false$|null$|current_)[a-z_]\\w*|"[^"]+"', column) %}
    {% set is_missing = is_name and column.strip('"') | lower not in available | map('lower') %}
    {% set cause = (error and basketry.analysis_error('select ' ~ column ~ ' from ' ~ source))
      or (is_missing and 'There is no such column.') %}
    {% if cause %}
      {% do basketry.refuse('{} is "{}": {} The source has: {}.'.format(name, column, cause, available | join(', '))) %}
    {% endif %}
  {% endfor %}
{% endmacro %}
