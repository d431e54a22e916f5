select
    scope_id,
    [item_id] as ids,
    basket_count as baskets,
    customer_count as customers,
    exclusive_customer_count as exclusive_customers,
    true as is_finding,
    round(cast(revenue as double), 2) as revenue,
    round(cast(basket_revenue as double), 2) as basket_revenue,
    row_number() over (partition by scope_id order by basket_count desc, item_id asc) as place
from items
