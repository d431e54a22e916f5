{{ config(materialized='ephemeral') }}
{%- set settings, sql = basketry.settings(), basketry.dialect() %}

-- The classic recipes: best sellers, and the best pair rule at a support of 0.001 that a cart item
-- fires, by confidence or by lift. Best sellers fill each list.
with catalog as (

    select * from {{ basketry.input('int_basketry__catalog') }}
    where is_training

),

cart_items as (

    select * from {{ basketry.input('int_basketry__test_carts') }}
    where not is_hidden

),

rules as (

    select
        item_code,
        other_code,
        sales_rank,
        {{ basketry.measure('confidence') }} as confidence,
        {{ basketry.measure('lift') }} as lift,
        {{ sql.explode(sql.array("'best_confidence', 'best_lift'")) }} as method
    from {{ ref('int_basketry__directed_pairs') }}
    where is_training and 1000 * basket_count >= total_baskets

),

scored_rules as (

    select
        *,
        if(method = 'best_lift', lift, confidence) as score
    from rules

),

placed_rules as (

    select
        *,
        row_number() over (partition by method, item_code order by score desc, sales_rank asc) as place
    from scored_rules

),

best_seller_places as (

    select
        basket_id,
        {{ sql.explode(sql.sequence(1, settings.top_n ~ ' + cart_size')) }} as place
    from {{ basketry.input('int_basketry__test_carts') }}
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
        {{ sql.explode(sql.array("'best_sellers', 'best_confidence', 'best_lift'")) }} as method,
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
left join cart_items on offers.basket_id = cart_items.basket_id and offers.item_code = cart_items.item_code
where cart_items.item_code is null
group by offers.method, offers.basket_id, offers.item_code, offers.sales_rank
