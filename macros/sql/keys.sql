{#- A stable key. JSON keeps the parts apart, whatever characters they hold. -#}
{% macro hash_key(parts) -%}
  md5(to_json(named_struct({% for part in parts %}'{{ loop.index }}', {{ part }}{{ ', ' if not loop.last }}{% endfor %})))
{%- endmacro %}


{% macro itemset_id(scope_id, items) -%}
  {{ basketry.hash_key([scope_id, 'sort_array(' ~ items ~ '.match_id)']) }}
{%- endmacro %}
