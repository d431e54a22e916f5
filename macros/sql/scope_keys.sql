{#- Segment and level, to group by position. One that cannot vary is a constant, which Spark leaves out of the key. -#}
{% macro scope_keys() -%}
  {%- set settings = basketry.settings() -%}
  {{ 'segment' if settings.segment_by else "'(all)' as segment" }},
  {{ 'level' if settings.levels else "'item' as level" }}
{%- endmacro %}
