{#-
  The list for each cart, behind the recommendations table, recommend() and the evaluation. `carts` has
  `basket_id` and `item_code`. Items that the cart points to come first, then the best sellers of its
  categories, then those of the shop. Names carry a prefix so as not to hide a caller's own.
-#}
{% macro rank_items(carts, scorer, partitions, is_training=false) -%}
  {%- set top_n = basketry.settings().top_n -%}
  with basketry_scorer as (
    select * from {{ scorer }} where item_code {{ '<' if is_training else '>' }} 0
  ),

  basketry_items as (
    select * from basketry_scorer where other_code is null
  ),

  {#- The carts are shuffled once, and then summed and ranked within their partition. #}
  basketry_known as (
    select /*+ broadcast(items), repartition({{ partitions }}, basket_id) */
      lines.basket_id, items.item_code, items.category
    from {{ carts }} as lines
    left join basketry_items as items on lines.item_code = items.item_code
  ),

  basketry_carts as (
    select
      basket_id,
      array_distinct(array_agg(item_code)) as item_codes,
      array_distinct(array_agg(category)) as categories
    from basketry_known
    group by basket_id
  ),

  basketry_offers as (
    select * from ({{ basketry.scored_offers('basketry_carts', 'basketry_scorer', top_n) }}) as scored
    union all
    select * from ({{ basketry.best_seller_offers('basketry_carts', 'basketry_items', top_n) }}) as fillers
  ),

  {#- An item that is offered on several grounds keeps the first. Only a scored offer has figures. #}
  basketry_ranked as (
    select
      basket_id,
      item_code,
      min(tier) as tier,
      {%- for figure in ['score', 'cause_code', 'basket_count', 'confidence', 'lift'] %}
      max({{ figure }}) as {{ figure }},
      {%- endfor %}
      row_number() over (partition by basket_id order by min(tier), min_by(place, tier)) as rank
    from (select /*+ repartition({{ partitions }}, basket_id) */ * from basketry_offers) as offers
    group by basket_id, item_code
  )

  select /*+ broadcast(item, cause) */
    ranked.basket_id,
    cast(ranked.rank as int) as rank,
    item.item_code,
    item.item_key,
    item.item_id,
    item.item_name,
    ranked.score / 1e9 as score,
    ranked.basket_count,
    ranked.confidence,
    ranked.lift,
    case
      when ranked.tier = 3 then 'best seller'
      when ranked.tier = 2 then 'best seller in ' || item.category
      when cause.item_name is not null then 'bought with ' || cause.item_name
      else 'popular with any cart'
    end as reason
  from basketry_ranked as ranked
  inner join basketry_items as item on ranked.item_code = item.item_code
  left join basketry_items as cause on ranked.cause_code = abs(cause.item_code)
  where ranked.rank <= {{ top_n }}
{%- endmacro %}
