{#-
  The scorer behind the recommendations table, recommend() and the evaluation. An item's score is its
  prior plus the weights that the cart's items give it. Best sellers fill a short list with a score
  of 0, those of the cart's categories first.

  The carts are shuffled once, and summed and ranked within their partition. A hash leads each sort,
  as it compares faster than an id. Names carry a prefix so as not to hide a caller's own.
-#}
{% macro rank_items(carts, partitions, is_training=false) -%}
  {%- set settings = basketry.settings() -%}
  with basketry_lines as (
    select basket_id, {{ basketry.match_id(basketry.clean_text('item_id'), settings) }} as match_id
    from {{ carts }}
    where basket_id is not null
  ),

  basketry_catalog as (
    select * from {{ ref('basketry', 'int_basketry__catalog') }}
    where is_training = {{ is_training | lower }}
  ),

  basketry_neighbours as (
    select * from {{ ref('basketry', 'int_basketry__neighbours') }}
    where item_code {{ '<' if is_training else '>' }} 0
  ),

  basketry_known as (
    select /*+ broadcast(catalog, reach), repartition({{ partitions }}, basket_hash) */
      lines.basket_id, xxhash64(lines.basket_id) as basket_hash, catalog.item_code, catalog.category, reach.neighbours
    from basketry_lines as lines
    left join basketry_catalog as catalog on lines.match_id = catalog.match_id
    left join (select item_code, count(*) as neighbours from basketry_neighbours group by item_code) as reach
      on catalog.item_code = reach.item_code
  ),

  basketry_carts as (
    select
      basket_hash,
      basket_id,
      collect_set(item_code) as item_codes,
      collect_set(category) as categories,
      coalesce(max(neighbours), 0) as most_neighbours
    from basketry_known
    group by basket_hash, basket_id
  ),

  {#- The largest weight and the item that gave it share one bigint, which a hash table can hold. #}
  basketry_sums as (
    select /*+ broadcast(neighbours) */
      carts.basket_hash,
      carts.basket_id,
      neighbours.other_code as item_code,
      sum(neighbours.weight) as weight,
      max(shiftleft(neighbours.weight, 32) + abs(neighbours.item_code)) as strongest,
      max(neighbours.confidence) as confidence,
      max(neighbours.lift) as lift
    from (select *, explode(item_codes) as item_code from basketry_carts) as carts
    inner join basketry_neighbours as neighbours on carts.item_code = neighbours.item_code
    where not array_contains(carts.item_codes, neighbours.other_code)
    group by carts.basket_hash, carts.basket_id, neighbours.other_code
  ),

  basketry_scored as (
    select /*+ broadcast(catalog) */
      sums.*,
      sums.weight + catalog.prior as score,
      row_number() over (
        partition by sums.basket_hash, sums.basket_id
        order by sums.weight + catalog.prior desc, sums.lift desc, catalog.id_rank asc
      ) as place
    from basketry_sums as sums
    inner join basketry_catalog as catalog on sums.item_code = catalog.item_code
  ),

  {#- The cart's own items may hold the first places of a best-seller list, so reach that much further. #}
  basketry_short as (
    select basket_id, item_codes, category, place
    from basketry_carts
      lateral view explode(array_append(categories, null)) as category
      lateral view explode(sequence(1, {{ settings.top_n }} + size(item_codes))) as place
    where most_neighbours < {{ settings.top_n }} + greatest(size(item_codes) - 1, 0)
  ),

  basketry_best_sellers as (
    select item_code, sales_rank, string(null) as category, sales_rank as place from basketry_catalog
    union all
    select item_code, sales_rank, category, category_rank from basketry_catalog where category is not null
  ),

  basketry_offers as (
    select basket_id, item_code, 1 as tier, place, score, int(strongest & 2147483647) as cause_code, confidence, lift
    from basketry_scored
    where place <= {{ settings.top_n }}
    union all
    select /*+ broadcast(best) */
      short.basket_id, best.item_code, if(short.category is null, 3, 2), best.sales_rank, 0, null, null, null
    from basketry_short as short
    inner join basketry_best_sellers as best on short.category <=> best.category and short.place = best.place
    where not array_contains(short.item_codes, best.item_code)
    distribute by basket_id
  ),

  basketry_ranked as (
    select
      basket_id,
      item_code,
      min(tier) as tier,
      max(score) as score,
      max(cause_code) as cause_code,
      max(confidence) as confidence,
      max(lift) as lift,
      row_number() over (partition by basket_id order by min(tier), min_by(place, tier)) as rank
    from basketry_offers
    group by basket_id, item_code
  )

  select /*+ broadcast(item, cause) */
    ranked.basket_id,
    ranked.rank,
    item.item_code,
    item.item_key,
    item.item_id,
    item.item_name,
    ranked.score / 1e9 as score,
    ranked.confidence,
    ranked.lift,
    case ranked.tier
      when 1 then concat('bought with ', cause.item_name)
      when 2 then concat('best seller in ', item.category)
      else 'best seller'
    end as reason
  from basketry_ranked as ranked
  inner join basketry_catalog as item on ranked.item_code = item.item_code
  left join basketry_catalog as cause on ranked.cause_code = abs(cause.item_code)
  where ranked.rank <= {{ settings.top_n }}
{%- endmacro %}
