{#- An item's weight plus that of eight one-item baskets, which tempers what rare items claim. -#}
{% macro shrunk(weight) -%}
  ({{ weight }} + 8e9)
{%- endmacro %}


{#- A wider basket says next to nothing about any two of its items, so it names no companions. -#}
{% macro widest_scored_basket() %}
  {{ return(1000) }}
{% endmacro %}


{#- The scorer takes each pair in both directions, and twice when it is evaluated. -#}
{% macro partitions_for_scorer() %}
  {{ return(basketry.partitions_for('scorer_pairs') * (2 if basketry.settings().evaluate else 1)) }}
{% endmacro %}
