with rules as (

    select * from {{ ref('int_basketry__named_rules') }}
    where is_significant

),

periods as (

    select * from {{ basketry.input('int_basketry__periods') }}

),

sales as (

    select * from {{ basketry.input('int_basketry__itemset_sales') }}

),

counts as (

    select
        rules.segment,
        rules.level,
        rules.scope_id,
        rules.build_id,
        rules.rule_id,
        rules.rule_key,
        rules.antecedent_label,
        rules.consequent_label,
        periods.period_start,
        periods.is_partial,
        periods.total_baskets,
        coalesce(itemset_sales.basket_count, 0) as basket_count,
        coalesce(antecedent_sales.basket_count, 0) as antecedent_count,
        coalesce(consequent_sales.basket_count, 0) as consequent_count
    from rules
    inner join periods on rules.scope_code = periods.scope_code
    {%- for part in ['itemset', 'antecedent', 'consequent'] %}
    left join sales as {{ part }}_sales
        on rules.{{ part }}_code = {{ part }}_sales.itemset_code
            and periods.period_start = {{ part }}_sales.period_start
    {%- endfor %}

)

select
    segment,
    level,
    scope_id,
    build_id,
    rule_id,
    rule_key,
    period_start,
    basket_count,
    antecedent_count,
    consequent_count,
    total_baskets,
    {{ basketry.measure('support') }} as support,
    {{ basketry.measure('confidence') }} as confidence,
    {{ basketry.measure('lift') }} as lift,
    antecedent_label,
    consequent_label,
    is_partial
from counts
