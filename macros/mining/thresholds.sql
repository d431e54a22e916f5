{#- The count that `min_support` and `min_count` ask for: ceil(support * N), in integers. -#}
{% macro floor_count(total_baskets, settings) -%}
  {%- set sql = basketry.dialect() -%}
  {%- set support = {'numerator': 0, 'denominator': 1} if settings.min_support == 'auto' else settings.min_support -%}
  {%- set rounded_up = '{} * {} + {}'.format(
    sql.wide(support.numerator), total_baskets, sql.wide(support.denominator - 1)
  ) -%}
  cast(greatest({{ settings.min_count }}, {{ sql.div(rounded_up, sql.wide(support.denominator)) }}) as bigint)
{%- endmacro %}


{#- How many itemsets `auto` may find in a scope: its share of `max_itemsets`, by baskets. -#}
{% macro itemset_budget(total_baskets, whole_baskets, settings) -%}
  {%- set sql = basketry.dialect() -%}
  {%- set share = sql.div(
    sql.wide(settings.max_itemsets) ~ ' * ' ~ total_baskets, 'nullif(' ~ whole_baskets ~ ', 0)'
  ) -%}
  cast(greatest({{ [500, settings.max_itemsets] | min }}, {{ share }}) as bigint)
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
      sum(itemset_count) over (partition by scope_code order by basket_count desc) > budget as overflows
    from (
      select /*+ coalesce(1) */ scope_code, budget, basket_count, count(*) as itemset_count
      from {{ itemsets }} as counted
      group by scope_code, budget, basket_count
    ) as histogram
  ) as running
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
    select *, min_count as threshold from {{ itemsets }} as counted
  {%- endif -%}
{%- endmacro %}
