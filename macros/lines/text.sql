{#- What trimming removes: ASCII white space, and the no-break and ideographic spaces. -#}
{% macro whitespace() %}
  {{ return(' \t\r\n\u00a0\u3000') }}
{% endmacro %}


{#- Any scalar as trimmed text, and null when blank. Trimming is slow, and most text plainly needs none. -#}
{% macro clean_text(expression) -%}
  {%- set text = 'cast(' ~ expression ~ ' as string)' -%}
  if(
    {{ text }} between '!' and '~'
    {%- for space in basketry.whitespace() %}
      and {{ text }} not like {{ basketry.string_literal('%' ~ space) }}
    {%- endfor %},
    {{ text }},
    nullif(trim(both {{ basketry.string_literal(basketry.whitespace()) }} from {{ text }}), '')
  )
{%- endmacro %}


{#- A value of a known kind as the text of an id. 1e7 is 10000000, and NaN is blank. -#}
{% macro id_text(expression, kind) -%}
  {%- set whole = 'try_cast({} as {})'.format(expression, 'decimal(38, 0)' if kind == 'decimal' else 'bigint') -%}
  {%- if kind == 'integer' -%}
    cast({{ expression }} as string)
  {%- elif kind == 'timestamp' -%}
    cast(cast({{ expression }} as timestamp) as string)
  {%- elif kind in ['float', 'double', 'decimal'] -%}
    case
      when {{ 'floor(' ~ expression ~ ')' if kind == 'decimal' else whole }} = ({{ expression }})
        then cast({{ whole }} as string)
      when lower(cast({{ expression }} as string)) != 'nan' then cast({{ expression }} as string)
    end
  {%- else -%}
    {{ basketry.clean_text(expression) }}
  {%- endif -%}
{%- endmacro %}


{#- The same, but a whole number stays one: it is quicker to group than its text. -#}
{% macro id_value(expression, kind) -%}
  {{ expression if kind == 'integer' else basketry.id_text(expression, kind) }}
{%- endmacro %}


{#- The text of an id of any type, such as one in a cart or in a stock list. -#}
{% macro any_id_text(expression) -%}
  {%- set matches, type = basketry.dialect().matches, 'lower(typeof(' ~ expression ~ '))' -%}
  {%- set text = 'cast(' ~ expression ~ ' as string)' -%}
  case
    when {{ matches(type, "'^(float|double)'") }}
      then {{ basketry.id_text('try_cast(' ~ text ~ ' as double)', 'double') }}
    when {{ matches(type, "'^decimal'") }} and {{ matches(text, "'[.]0*$'") }} then split_part({{ text }}, '.', 1)
    else {{ basketry.clean_text(expression) }}
  end
{%- endmacro %}


{#- The form in which ids are compared. -#}
{% macro match_id(expression, settings) -%}
  {{ basketry.dialect().lower(expression) if settings.ignore_case else expression }}
{%- endmacro %}


{#- Whether an id, in its matching form, is one of a list setting's. -#}
{% macro is_listed(match_id, ids, settings) -%}
  {{ match_id }} in (
    {%- for id in ids -%}
      {{ basketry.match_id(basketry.string_literal(id), settings) }}{{ ', ' if not loop.last }}
    {%- endfor -%}
  )
{%- endmacro %}


{% macro string_array(texts) -%}
  {%- set literals = [] -%}
  {%- for text in texts %}{% do literals.append(basketry.string_literal(text)) %}{% endfor -%}
  {{ basketry.dialect().array(literals | join(', ')) }}
{%- endmacro %}
