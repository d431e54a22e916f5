{#-
  Tier 1: the cart's neighbours. An item's score is its prior plus the weights that the cart's items
  give it. The cause is the cart's item of most weight among those with a lift above 1.
-#}
{% macro scored_offers(carts, scorer) -%}
  {%- set sql = basketry.dialect() -%}
  select
    basket_id,
    other_code as item_code,
    1 as tier,
    row_number() over (partition by basket_id order by score desc, lift desc, sales_rank asc) as place,
    score, cause_code, basket_count, confidence, lift
  from (
    select /*+ broadcast(neighbours) */
      lines.basket_id,
      neighbours.other_code,
      cast(sum(weight) + max(prior) as bigint) as score,
      max(sales_rank) as sales_rank,
      {#- The weight and its item share one bigint, which a hash table can hold. #}
      {{ basketry.low_half('max(case when lift > 1 then ' ~ basketry.pack('weight', 'abs(lines.item_code)') ~ ' end)') }}
        as cause_code,
      max(basket_count) as basket_count,
      max(confidence) as confidence,
      max(lift) as lift
    from (select *, {{ sql.explode('item_codes') }} as item_code from {{ carts }}) as lines
    inner join {{ scorer }} as neighbours on lines.item_code = neighbours.item_code
    where neighbours.other_code is not null and not array_contains(lines.item_codes, neighbours.other_code)
    group by lines.basket_id, neighbours.other_code
  ) as sums
{%- endmacro %}


{#-
  Tiers 2 and 3: the best sellers of the cart's categories, and of the shop. The cart's own items may
  hold the first places of a list, so it reaches that much further.
-#}
{% macro best_seller_offers(carts, items, top_n) -%}
  {%- set sql = basketry.dialect() -%}
  select /*+ broadcast(best) */
    wanted.basket_id, best.item_code, best.tier, best.sales_rank as place, 0 as score,
    null as cause_code, null as basket_count, null as confidence, null as lift
  from (
    select *, {{ sql.explode(sql.sequence(1, top_n ~ ' + ' ~ sql.size('item_codes'))) }} as place
    from (select basket_id, item_codes, {{ sql.explode("array_append(categories, '')") }} as category from {{ carts }}) as shelves
  ) as wanted
  inner join (
    select item_code, 2 as tier, sales_rank, category, category_place as place from {{ items }} where category is not null
    union all
    select item_code, 3 as tier, sales_rank, '' as category, overall_place as place from {{ items }}
  ) as best on wanted.category = best.category and wanted.place = best.place
  where not array_contains(wanted.item_codes, best.item_code)
{%- endmacro %}
