{#-
  Adds `items` to a relation with `item_codes`: the items behind the codes, sorted by id. One
  broadcast join per position avoids exploding, shuffling and regrouping every row.
-#}
{% macro with_items(relation, frequent_items) -%}
  {%- set positions = range(basketry.longest_itemset()) -%}
  select /*+ broadcast({% for position in positions %}item_{{ position }}{{ ', ' if not loop.last }}{% endfor %}) */
    coded.*,
    sort_array(slice(
      array({% for position in positions %}item_{{ position }}.item{{ ', ' if not loop.last }}{% endfor %}),
      1, size(coded.item_codes)
    )) as items
  from {{ relation }} as coded
  {%- for position in positions %}
  left join {{ frequent_items }} as item_{{ position }}
    on get(coded.item_codes, {{ position }}) = item_{{ position }}.item_code
  {%- endfor %}
{%- endmacro %}


{#- A bound on itemset length, for SQL that is unrolled by position. Asks the counts only if it must. -#}
{% macro longest_itemset() %}
  {% set scopes = ref('int_basketry__scopes') %}
  {% set max_length = basketry.settings().max_length %}
  {% if max_length in [1, 2, 3] or not execute or not load_relation(scopes) %}
    {{ return(3) }}
  {% endif %}
  {% set longest = run_query('select /*+ coalesce(1) */ longest_itemset from ' ~ scopes ~ ' order by 1 desc limit 1') %}
  {{ return((longest.columns[0].values() | map('int') | list + [2]) | max) }}
{% endmacro %}
