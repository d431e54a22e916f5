{#- The count that `min_support` and `min_count` ask for: ceil(support * N), in integers. -#}
{% macro floor_count(total_baskets, settings) -%}
  {%- set support = settings.min_support -%}
  {%- if support == 'auto' -%}
    {{ settings.min_count }}L
  {%- else -%}
    greatest(
      {{ settings.min_count }}L,
      ({{ total_baskets }} * {{ support.numerator }}BD + {{ support.denominator - 1 }}BD) div {{ support.denominator }}BD
    )
  {%- endif -%}
{%- endmacro %}


{#- How many itemsets `auto` may find in a scope: its share of `max_itemsets`, by baskets. -#}
{% macro itemset_budget(total_baskets, whole_baskets, settings) -%}
  greatest({{ [500, settings.max_itemsets] | min }}L, {{ settings.max_itemsets }}BD * {{ total_baskets }} div nullif({{ whole_baskets }}, 0))
{%- endmacro %}


{#-
  For each scope whose counted itemsets overflow its budget, the lowest count at which they fit.
  More itemsets can only raise it, so it is safe to prune with after every length.
-#}
{% macro raised_thresholds(itemsets) -%}
  select scope_code, max(basket_count) + 1 as min_count
  from (
    select
      scope_code,
      basket_count,
      sum(count(*)) over (partition by scope_code order by basket_count desc) > budget as overflows
    from {{ itemsets }}
    group by scope_code, budget, basket_count
  )
  where overflows
  group by scope_code
{%- endmacro %}


{#- The counted itemsets that are still frequent, with the threshold as it now stands. -#}
{% macro still_frequent(itemsets, settings) -%}
  {%- if settings.min_support == 'auto' -%}
    select /*+ broadcast(raised) */ counted.*, greatest(counted.min_count, raised.min_count) as threshold
    from {{ itemsets }} as counted
    left join ({{ basketry.raised_thresholds(itemsets) }}) as raised on counted.scope_code = raised.scope_code
    where counted.basket_count >= coalesce(raised.min_count, 0)
  {%- else -%}
    select *, min_count as threshold from {{ itemsets }}
  {%- endif -%}
{%- endmacro %}
