{#- A value of a known kind as a number or a time, and null where it is none. Only text passes through text. -#}
{% macro read_as(expression, kind, type) -%}
  {%- if type == 'timestamp' -%}
    {{ 'cast(' ~ expression ~ ' as timestamp)' if kind == 'time'
      else basketry.dialect().read_time(basketry.clean_text(expression)) }}
  {%- else -%}
    try_cast({{ expression if kind in ['integer', 'float', 'decimal'] else basketry.clean_text(expression) }}
      as {{ type }})
  {%- endif -%}
{%- endmacro %}


{#- The first day of a time's period, in the session's time zone. Weeks start on Monday. -#}
{% macro period_start(time, settings) -%}
  cast({{ "date_trunc('" ~ settings.period ~ "', " ~ time ~ ')' if settings.period else 'null' }} as date)
{%- endmacro %}


{#- The largest basket size of a size's band: the size itself up to 16, and then four bands to each doubling. -#}
{% macro band(size) -%}
  cast(if({{ size }} <= 16, {{ size }}, floor(pow(2, ceil(4 * log2({{ size }}) - 1e-9) / 4) + 1e-9)) as int)
{%- endmacro %}
