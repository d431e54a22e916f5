{#- The best next items for each cart of a relation with `basket_id` and `item_id`. -#}
{% macro recommend(carts) -%}
  select basket_id, rank, item_id, item_name, score, reason
  from ({{ basketry.rank_items(carts, basketry.session_partitions()) }}) as basketry_recommended
{%- endmacro %}


{#- An item's weight plus that of eight one-item baskets, which tempers what rare items claim. -#}
{% macro shrunk(weight) -%}
  ({{ weight }} + 8e9)
{%- endmacro %}
