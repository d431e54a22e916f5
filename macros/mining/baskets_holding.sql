{#-
  One row for each basket that holds an itemset. Bitmaps count baskets but cannot say whose they are or
  what they cost, so this walks them: an itemset's baskets are those of its prefix that also hold its
  last item, which can only come after the first. Every item is included, frequent or not.

  `itemsets` has itemset_code, item_codes and length, and holds the prefix of each of its rows.
  With amounts, amount_<position> is that of the itemset's item at the position.
-#}
{% macro baskets_holding(itemsets, baskets, with_amounts=false) -%}
  {%- set sql = basketry.dialect() -%}
  {%- set lengths = range(1, basketry.longest_itemset() + 1) -%}
  with extensions as (
    select
      longer.itemset_code,
      longer.length,
      prefixes.itemset_code as prefix_code,
      {{ sql.at('longer.item_codes', 'longer.length - 1') }} as last_code
    from {{ itemsets }} as longer
    inner join {{ itemsets }} as prefixes
      on {{ sql.slice('longer.item_codes', 0, 'longer.length - 1') }} = prefixes.item_codes
  ),

  {#- A step with no last item leaves the prefix as it is. #}
  steps as (
    select itemset_code, length, prefix_code, last_code from extensions
    union all
    select distinct prefix_code, length, prefix_code, null from extensions
  ),

  occurrences as (
    select *, {{ sql.explode_numbered('item_codes', 'position', 'item_code') }}
    from (select *, {{ basketry.period_start('ordered_at', basketry.settings()) }} as period_start from {{ baskets }}) as dated
  ),

  {#- Each step passes on what it was given and adds the next length, so the baskets are read once. #}
  held_1 as (
    select
      {{ sql.slice('item_codes', 'position + 1', 'item_count') }} as later_codes, period_start, customer_id,
      {%- if with_amounts %}
      position, amounts, whole_amount, {{ sql.at('amounts', 'position') }} as amount_0,
      {%- endif %}
      {{ basketry.pack('item_code') }} as itemset_code
    from occurrences
  )

  {%- for length in lengths[1:] %},

  held_{{ length }} as (
    select /*+ broadcast(steps) */
      held.later_codes, held.period_start, held.customer_id,
      {%- if with_amounts %}
      held.position, held.amounts, held.whole_amount,
      {%- for position in range(length - 1) %} held.amount_{{ position }},{% endfor %}
      {{ sql.at('held.amounts', 'held.position + array_position(held.later_codes, steps.last_code)') }}
        as amount_{{ length - 1 }},
      {%- endif %}
      coalesce(steps.itemset_code, held.itemset_code) as itemset_code
    from held_{{ length - 1 }} as held
    left join {{ sql.lookup('(select * from steps where length = ' ~ length ~ ')') }} as steps
      on held.itemset_code = steps.prefix_code
    where steps.last_code is null or array_contains(held.later_codes, steps.last_code)
  )
  {%- endfor %}

  select * from held_{{ lengths[-1] }}
{%- endmacro %}
