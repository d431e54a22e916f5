{#- The first day of a time's period, in the session's time zone. Weeks start on Monday. -#}
{% macro period_start(time, settings) -%}
  {%- if settings.period -%}
    date(date_trunc('{{ settings.period }}', {{ time }}))
  {%- else -%}
    date(null)
  {%- endif -%}
{%- endmacro %}
