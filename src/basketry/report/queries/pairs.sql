-- Both directions of a pair share a place.
select
    scope_id,
    [item_id, other_item_id] as ids,
    basket_count as baskets,
    customer_count as customers,
    is_significant as significant,
    is_significant is true as is_finding,
    round(confidence, 4) as confidence,
    round(adjusted_lift, 2) as lift,
    round(adjusted_lift_lower, 2) as lift_lower,
    round(cast(excess_revenue as double), 2) as excess_revenue,
    dense_rank() over (
        partition by scope_id
        order by is_finding desc, basket_count desc, least(item_id, other_item_id), greatest(item_id, other_item_id)
    ) as place
from pairs
