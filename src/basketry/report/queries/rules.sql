-- The first `given` of the ids are the antecedent.
select
    scope_id,
    rule_id,
    basket_count as baskets,
    customer_count as customers,
    is_significant as significant,
    is_redundant as redundant,
    differs_from_whole as differs,
    trend,
    antecedent || consequent as ids,
    len(antecedent) as given,
    (is_significant and not is_redundant) is true as reliable,
    reliable or differs_from_whole is true as is_finding,
    round(confidence, 4) as confidence,
    round(whole_confidence, 4) as whole_confidence,
    round(adjusted_lift, 2) as lift,
    round(adjusted_lift_lower, 2) as lift_lower,
    round(cast(excess_revenue as double), 2) as excess_revenue,
    row_number() over (
        partition by scope_id
        order by
            reliable desc, is_finding desc, is_redundant asc, adjusted_lift_lower desc, basket_count desc, rule_id asc
    ) as place
from rules
