{#- Any text as a SQL string. `$` is escaped as Spark would expand ${env:HOME}, even inside quotes. -#}
{% macro string_literal(text) -%}
  '{{ text
    | replace('\\', '\\\\') | replace("'", "\\'") | replace('${', '\\u0024{')
    | replace('\n', '\\n') | replace('\r', '\\r') | replace('\t', '\\t') }}'
{%- endmacro %}


{% macro string_array(texts) -%}
  array({% for text in texts %}{{ basketry.string_literal(text) }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}


{#- What trimming removes: ASCII white space, and the no-break and ideographic spaces. -#}
{% macro whitespace() %}
  {{ return(' \t\r\n\u00a0\u3000') }}
{% endmacro %}


{#- Any scalar as trimmed text, and null when blank. btrim is slow, and most text plainly needs none. -#}
{% macro clean_text(expression) -%}
  {%- set text = 'cast(' ~ expression ~ ' as string)' -%}
  if(
    {{ text }} between '!' and '~'
    {%- for space in basketry.whitespace() %} and not endswith({{ text }}, {{ basketry.string_literal(space) }}){% endfor %},
    {{ text }},
    nullif(btrim({{ text }}, {{ basketry.string_literal(basketry.whitespace()) }}), '')
  )
{%- endmacro %}


{#- The form in which ids are compared. -#}
{% macro match_id(expression, settings) -%}
  {{ 'lower(' ~ expression ~ ')' if settings.ignore_case else expression }}
{%- endmacro %}


{#- Whether an id, in its matching form, is one of a list setting's. -#}
{% macro is_listed(match_id, ids, settings) -%}
  {{ match_id }} in (
    {%- for id in ids -%}
      {{ basketry.match_id(basketry.string_literal(id), settings) }}{{ ', ' if not loop.last }}
    {%- endfor -%}
  )
{%- endmacro %}


{#- Text as another type, or null. Spark alone would take the day number 1231 for a year. -#}
{% macro read_as(text, type) -%}
  {%- if type == 'timestamp' -%}
    if(substring({{ text }}, 5, 1) = '-', try_cast({{ text }} as timestamp), null)
  {%- else -%}
    try_cast({{ text }} as {{ type }})
  {%- endif -%}
{%- endmacro %}
