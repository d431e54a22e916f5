with items as (

    select * from {{ basketry.input('int_basketry__catalog') }}
    where not is_training

),

one_item_carts as (

    select
        item_code as basket_id,
        item_code
    from items

),

offers as (

    {{ basketry.rank_items(
        'one_item_carts', basketry.input('int_basketry__neighbours'), basketry.partitions_for_scorer()
    ) }}

)

select /*+ broadcast(items) */
    '(all)' as segment,
    'item' as level,
    items.scope_id,
    items.build_id,
    items.item_key,
    items.item_id,
    items.item_name,
    offers.rank,
    offers.item_key as recommended_item_key,
    offers.item_id as recommended_item_id,
    offers.item_name as recommended_item_name,
    offers.score,
    offers.confidence,
    offers.lift,
    offers.reason,
    offers.basket_count
from offers
inner join items on offers.basket_id = items.item_code
