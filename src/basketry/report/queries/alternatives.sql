-- An item's list has one place, and the most bought items come first.
select
    alternatives.scope_id,
    [alternatives.item_id, alternatives.alternative_item_id] as ids,
    alternatives.rank,
    alternatives.shared_customer_count as customers,
    true as is_finding,
    round(alternatives.share, 4) as share,
    dense_rank() over (order by items.basket_count desc, items.item_id asc) as place
from alternatives
inner join items on alternatives.item_key = items.item_key
