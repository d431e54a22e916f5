{#- Baskets to a block: the bits of a bigint, less its sign. -#}
{% macro block_size() %}
  {{ return(63) }}
{% endmacro %}


{#- The baskets of a block that hold the items in all these slots. Null, like 0, means none. -#}
{% macro mask_of(slots) -%}
  {%- for slot in slots %}{{ basketry.dialect().at('masks', slot) }}{{ ' & ' if not loop.last }}{% endfor -%}
{%- endmacro %}


{#- The mask of `count` baskets from the place `first` on, as far as they are inside the block. -#}
{% macro run_of_bits(first, count) -%}
  {%- set lowest = basketry.dialect().bit('greatest(' ~ first ~ ', 0)') -%}
  {%- set highest = basketry.dialect().bit('least({} + {}, {}) - 1'.format(first, count, basketry.block_size())) -%}
  {{ highest }} - {{ lowest }} + {{ highest }}
{%- endmacro %}


{#- A bound on itemset length, for SQL that is unrolled by position. Asks the counts only if it must. -#}
{% macro longest_itemset() %}
  {% set scopes = basketry.input('int_basketry__scopes') %}
  {% if basketry.settings().max_length in [1, 2, 3] or not basketry.is_running() %}
    {{ return(3) }}
  {% endif %}
  {% set query = 'select /*+ coalesce(1) */ greatest(max(longest_itemset), 3) from ' ~ scopes %}
  {{ return(basketry.first_row(query)[0] | int) }}
{% endmacro %}
