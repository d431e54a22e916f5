{#- Stop the run. Unlike a compiler error, this one prints no stack of macros under the message. -#}
{% macro refuse(message) %}
  {% do exceptions.raise_database_error('basketry: ' ~ message) %}
{% endmacro %}


{% macro refuse_value(given, allowed) %}
  {% set shown = '"' ~ given.value ~ '"' if given.value is string else given.value %}
  {% do basketry.refuse(given.name ~ ' is ' ~ shown ~ ', but must be ' ~ allowed ~ '.') %}
{% endmacro %}
