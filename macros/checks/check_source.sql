{#- Name the setting at fault when the source, or a column of it, cannot be read. -#}
{% macro check_source() %}
  {% set source = basketry.source_relation() %}
  {% if not execute %}
    {{ return('') }}
  {% elif source is none %}
    {% do basketry.refuse(
      'set the var basketry_source to your table of order lines, for example "{{ ref(\'my_project\', \'order_lines\') }}".'
    ) %}
  {% endif %}

  {% set settings = basketry.settings() %}
  {% set columns = [] %}
  {% for key in [
    'basket_id', 'item_id', 'item_name', 'quantity', 'amount', 'ordered_at', 'segment_by', 'levels', 'where'
  ] %}
    {% for column in basketry.as_list(settings[key] or []) %}
      {% do columns.append(('basketry_' ~ key, column.column if key == 'levels' else column)) %}
    {% endfor %}
  {% endfor %}

  {% for name, column in columns %}
    {#- trim() takes any scalar, and no array, map or struct. -#}
    {% set probe = ('not (' if name == 'basketry_where' else 'trim(') ~ column ~ ')' %}
    {% set error = basketry.analysis_error('select ' ~ probe ~ ' as ' ~ name ~ ' from ' ~ source) %}
    {% if error %}
      {% set source_error = basketry.analysis_error('select * from ' ~ source) %}
      {% if source_error %}
        {% set hint = ' If it is a seed, run dbt seed first.' if project_name == 'basketry' %}
        {% do basketry.refuse('basketry_source is ' ~ source ~ ', which cannot be read: ' ~ source_error ~ hint) %}
      {% endif %}
      {% set available = basketry.query_columns('select * from ' ~ source) | map('first') | join(', ') %}
      {% do basketry.refuse(name ~ ' is "' ~ column ~ '": ' ~ error ~ ' The source has: ' ~ available ~ '.') %}
    {% endif %}
  {% endfor %}
  {{ return('') }}
{% endmacro %}


{#- Jinja cannot catch an error, but EXPLAIN returns one as its result. Gives its first sentence. -#}
{% macro analysis_error(query) %}
  {% set plan = run_query('explain extended ' ~ query).columns[0].values() | select | join(' ') %}
  {% set error = modules.re.search(
    '(?s)(?:Error occurred during query planning:|AnalysisException:)\\s*(?:\\[[A-Z_.]+\\] )?(.*?)(?:\\. |;|\\n|$)', plan
  ) %}
  {{ return(error.group(1).rstrip('.') ~ '.' if error else none) }}
{% endmacro %}
