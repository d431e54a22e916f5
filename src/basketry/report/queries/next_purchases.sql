select
    scope_id,
    [item_id, next_item_id] as ids,
    basket_count as baskets,
    customer_count as customers,
    is_significant as significant,
    is_one_way as one_way,
    is_repeat,
    is_significant is true as is_finding,
    round(confidence, 4) as confidence,
    round(adjusted_lift, 2) as lift,
    round(cast(median_days as double), 1) as days,
    row_number() over (
        partition by scope_id
        order by is_finding desc, adjusted_lift_lower desc, basket_count desc, item_id asc, next_item_id asc
    ) as place
from next_purchases
