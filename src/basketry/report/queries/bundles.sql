select
    scope_id,
    items as ids,
    basket_count as baskets,
    customer_count as customers,
    is_cross_category as cross_category,
    is_largest as largest,
    true as is_finding,
    round(adjusted_lift, 2) as lift,
    round(adjusted_lift_lower, 2) as lift_lower,
    round(cast(revenue as double), 2) as revenue,
    round(cast(excess_revenue as double), 2) as excess_revenue,
    row_number() over (
        partition by scope_id order by adjusted_lift_lower desc, basket_count desc, itemset_id asc
    ) as place
from bundles
