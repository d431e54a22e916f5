{#-
  Tier 1: the cart's neighbours. An item's score is its prior plus the weights that the cart's items
  give it. The cause is the cart's item of most weight among those with a lift above 1.
-#}
{% macro scored_offers(carts, scorer, top_n) -%}
  {#- The weight and its item share one bigint, which a hash table can hold. -#}
  {%- set weighed_item = basketry.pack('weight', 'abs(lines.item_code)') -%}
  with basketry_lines as (
    select *, {{ basketry.dialect().explode('item_codes') }} as item_code from {{ carts }}
  ),

  basketry_sums as (
    select /*+ broadcast(neighbours) */
      lines.basket_id,
      neighbours.other_code as item_code,
      cast(sum(weight) + max(prior) as bigint) as score,
      max(case when lift > 1 then {{ weighed_item }} end) as cause,
      max(sales_rank) as sales_rank,
      max(basket_count) as basket_count,
      max(confidence) as confidence,
      max(lift) as lift
    from basketry_lines as lines
    inner join {{ scorer }} as neighbours on lines.item_code = neighbours.item_code
    where neighbours.other_code is not null and not array_contains(lines.item_codes, neighbours.other_code)
    group by lines.basket_id, neighbours.other_code
  ),

  basketry_placed as (
    select *, row_number() over (partition by basket_id order by score desc, lift desc, sales_rank asc) as place
    from basketry_sums
  )

  select
    basket_id, item_code, 1 as tier, place, score,
    {{ basketry.low_half('cause') }} as cause_code, basket_count, confidence, lift
  from basketry_placed
  where place <= {{ top_n }}
{%- endmacro %}


{#-
  Tiers 2 and 3: the best sellers of the cart's categories, and of the shop, whose category is blank.
  The cart's own items may hold the first places of a list, so it reaches that much further.
-#}
{% macro best_seller_offers(carts, items, top_n) -%}
  {%- set sql = basketry.dialect() -%}
  with basketry_best_sellers as (
    select item_code, 2 as tier, sales_rank, category, category_place as place from {{ items }}
    union all
    select item_code, 3 as tier, sales_rank, '' as category, overall_place as place from {{ items }}
  ),

  basketry_lists as (
    select basket_id, item_codes, {{ sql.explode("array_append(categories, '')") }} as category from {{ carts }}
  ),

  basketry_places as (
    select *, {{ sql.explode(sql.sequence(1, top_n ~ ' + ' ~ sql.size('item_codes'))) }} as place from basketry_lists
  )

  select /*+ broadcast(best) */
    places.basket_id, best.item_code, best.tier, best.sales_rank as place, 0 as score,
    null as cause_code, null as basket_count, null as confidence, null as lift
  from basketry_places as places
  inner join basketry_best_sellers as best on places.category = best.category and places.place = best.place
  where not array_contains(places.item_codes, best.item_code)
{%- endmacro %}
