{#- One number for an item and the item after it, from a row with anchor_code, other_code and is_forward. -#}
{% macro sequence_code() -%}
  if(is_forward, {{ basketry.pack('anchor_code', 'other_code') }}, {{ basketry.pack('other_code', 'anchor_code') }})
{%- endmacro %}
