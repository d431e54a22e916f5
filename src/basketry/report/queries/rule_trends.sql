-- One row per rule that the report carries, with a count for each period of its scope.
select
    rules.turn,
    rules.turn - 1 as rule_index,
    list(trends.basket_count order by trends.period_start) as baskets,
    list(trends.antecedent_count order by trends.period_start) as given_baskets
from shown_rules as rules
inner join rule_trends as trends on rules.rule_id = trends.rule_id
group by rules.turn
