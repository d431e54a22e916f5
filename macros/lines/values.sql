{#-
  A value of a known kind as a number or a time, and null where it is none. A 32-bit float goes through its
  text, which is the number that was meant. A time must begin with its year: engines take 1231 or 05/01/26 for one.
-#}
{% macro read_as(expression, kind, type) -%}
  {%- set text = basketry.clean_text(expression) -%}
  {%- if type != 'timestamp' -%}
    try_cast({{ expression if kind in ['integer', 'double', 'decimal'] else text }} as {{ type }})
  {%- elif kind in ['date', 'timestamp'] -%}
    cast({{ expression }} as timestamp)
  {%- else -%}
    if(substring({{ text }}, 5, 1) = '-', {{ basketry.dialect().read_time(text) }}, null)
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
