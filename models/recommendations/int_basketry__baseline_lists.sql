{%- set settings = basketry.settings() %}
{{- config(materialized='ephemeral', enabled=settings.evaluate) }}
{%- set counts = {
    'n': 'pairs.basket_count', 'a': 'item.basket_count', 'c': 'other.basket_count', 'total': 'item.total_baskets'
} %}

-- The classic recipes: best sellers, and the best pair rule at a support of 0.001 that a cart item
-- fires, by confidence or by lift. Best sellers fill each list.
with catalog as (

    select * from {{ ref('int_basketry__catalog') }}
    where is_training

),

cart_items as (

    select * from {{ ref('int_basketry__test_carts') }}
    where not is_hidden

),

item_baskets as (

    select /*+ repartition({{ basketry.partitions_for_scorer() }}, item_code) */
        item_code,
        item_codes
    from {{ ref('int_basketry__scorer_baskets') }}
        lateral view explode(item_codes) as item_code
    where is_training and item_code in (
        select catalog.item_code from catalog
        where 1000 * catalog.basket_count >= catalog.total_baskets
    )

),

pairs as (

    select
        item_code,
        other_code,
        count(*) as basket_count
    from item_baskets
        lateral view explode(item_codes) as other_code
    where other_code != item_code
    group by item_code, other_code

),

rules as (

    select /*+ broadcast(item, other) */
        pairs.item_code,
        pairs.other_code,
        other.sales_rank,
        explode(map(
            'best_confidence', {{ basketry.measure('confidence', **counts) }},
            'best_lift', {{ basketry.measure('lift', **counts) }}
        )) as (method, score)
    from pairs
    inner join catalog as item on pairs.item_code = item.item_code
    inner join catalog as other on pairs.other_code = other.item_code
    where 1000 * pairs.basket_count >= item.total_baskets

),

placed_rules as (

    select
        *,
        row_number() over (partition by method, item_code order by score desc, sales_rank asc) as place
    from rules

),

best_seller_places as (

    select
        basket_id,
        explode(sequence(1, {{ settings.top_n }} + cart_size)) as place
    from {{ ref('int_basketry__test_carts') }}
    where is_hidden

),

offers as (

    select /*+ broadcast(placed_rules) */
        cart_items.basket_id,
        placed_rules.method,
        placed_rules.other_code as item_code,
        placed_rules.sales_rank,
        placed_rules.score
    from cart_items
    inner join placed_rules on cart_items.item_code = placed_rules.item_code
    where placed_rules.place <= {{ settings.top_n }} + cart_items.cart_size

    union all

    select /*+ broadcast(catalog) */
        best_seller_places.basket_id,
        explode(array('best_sellers', 'best_confidence', 'best_lift')) as method,
        catalog.item_code,
        catalog.sales_rank,
        0 as score
    from best_seller_places
    inner join catalog on best_seller_places.place = catalog.sales_rank

)

select
    offers.method,
    offers.basket_id,
    offers.item_code,
    row_number() over (
        partition by offers.method, offers.basket_id order by max(offers.score) desc, offers.sales_rank asc
    ) as rank
from offers
left anti join cart_items on offers.basket_id = cart_items.basket_id and offers.item_code = cart_items.item_code
group by offers.method, offers.basket_id, offers.item_code, offers.sales_rank
