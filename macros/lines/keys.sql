{#-
  A stable key: the digest of {"1": ..., "2": ...}. JSON keeps the parts apart, whatever characters they
  hold. Each part is given as JSON already, so that an itemset's is written once for all its rules.
-#}
{% macro hash_key(parts) -%}
  md5('{' {%- for part in parts %} || '{{ ',' if not loop.first }}"{{ loop.index }}":' || {{ part }}{% endfor %} || '}')
{%- endmacro %}


{#- Text as a JSON string. Spark writes JSON only of a collection, so the brackets come off again. -#}
{% macro json_text(text) -%}
  {%- set sql = basketry.dialect() -%}
  {%- set listed = sql.json(sql.array(text)) -%}
  substring({{ listed }}, 2, cast(length({{ listed }}) - 2 as int))
{%- endmacro %}


{#- The same for a key, which needs no escaping. -#}
{% macro json_key(key) -%}
  '"' || {{ key }} || '"'
{%- endmacro %}


{% macro scope_id(segment, level) -%}
  {{ basketry.hash_key([basketry.json_text(segment), basketry.json_text(level)]) }}
{%- endmacro %}


{% macro item_key(scope_id, match_id) -%}
  {{ basketry.hash_key([basketry.json_key(scope_id), basketry.json_text(match_id)]) }}
{%- endmacro %}


{#- Two numbers in one bigint, which sorts by the first. -#}
{% macro pack(high, low=0) -%}
  (cast({{ high }} as bigint) * 4294967296 + {{ low }})
{%- endmacro %}


{% macro high_half(packed) -%}
  cast({{ basketry.dialect().div(packed, 4294967296) }} as int)
{%- endmacro %}


{% macro low_half(packed) -%}
  cast({{ packed }} & 2147483647 as int)
{%- endmacro %}


{#-
  Numbers itemsets within their anchor, by the codes of their items, with nulls past the last. The
  same whenever it is run, and pack(item_code) for a single item.
-#}
{% macro itemset_code(codes) -%}
  {%- set order = codes[1:] | join(' nulls first, ') ~ ' nulls first' -%}
  {{ basketry.pack(codes[0], 'dense_rank() over (partition by {} order by {}) - 1'.format(codes[0], order)) }}
{%- endmacro %}
