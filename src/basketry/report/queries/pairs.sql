-- As for a bundle, a pair is reliable if it is significant in either direction. Both share a place.
with directions as (

    select
        *,
        list_sort([item_id, other_item_id]) as pair,
        bool_or(is_significant) over (partition by scope_id, pair) as is_finding
    from pairs

)

select
    scope_id,
    [item_id, other_item_id] as ids,
    basket_count as baskets,
    customer_count as customers,
    is_finding,
    is_finding as significant,
    round(confidence, 4) as confidence,
    round(adjusted_lift, 2) as lift,
    round(adjusted_lift_lower, 2) as lift_lower,
    round(cast(excess_revenue as double), 2) as excess_revenue,
    dense_rank() over (partition by scope_id order by is_finding desc, basket_count desc, pair asc) as place
from directions
