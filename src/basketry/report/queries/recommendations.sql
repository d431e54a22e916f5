-- An item's list has one place, and the most bought items come first.
select
    offers.scope_id,
    [offers.item_id, offers.recommended_item_id] as ids,
    offers.rank,
    offers.basket_count as baskets,
    offers.reason,
    true as is_finding,
    round(offers.confidence, 4) as confidence,
    dense_rank() over (order by items.basket_count desc, items.item_id asc) as place
from recommendations as offers
inner join items on offers.item_key = items.item_key
