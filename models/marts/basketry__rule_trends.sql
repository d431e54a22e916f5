{%- set settings = basketry.settings() %}
{{- config(enabled=true if settings.period else false) }}
-- depends_on: {{ ref('int_basketry__item_codes') }} {{ ref('int_basketry__scopes') }}

with rule_codes as (

    select
        rule_items.rule_id,
        sort_array(collect_list(items.item_code)) as item_codes,
        sort_array(collect_list(if(rule_items.side = 'antecedent', items.item_code, null))) as antecedent_codes,
        sort_array(collect_list(if(rule_items.side = 'consequent', items.item_code, null))) as consequent_codes,
        any_value(struct(rules.segment, rules.level, rules.scope_id, rules.build_id, rules.rule_key)) as rule
    from {{ ref('basketry__rules') }} as rules
    inner join {{ ref('basketry__rule_items') }} as rule_items on rules.rule_id = rule_items.rule_id
    inner join {{ ref('int_basketry__item_supports') }} as items on rule_items.item_key = items.item_key
    where rules.is_significant and items.is_frequent
    group by rule_items.rule_id

),

periods as (

    select
        segment,
        level,
        {{ basketry.period_start('ordered_at', settings) }} as period_start,
        count(*) as total_baskets
    from {{ ref('int_basketry__baskets') }}
    where not is_oversized and ordered_at is not null
    group by segment, level, period_start

),

counts as (

    select
        rule_codes.rule.*,
        rule_codes.rule_id,
        periods.period_start,
        periods.total_baskets,
        coalesce(item_sales.basket_count, 0) as basket_count,
        coalesce(antecedent_sales.basket_count, 0) as antecedent_count,
        coalesce(consequent_sales.basket_count, 0) as consequent_count
    from rule_codes
    inner join periods on rule_codes.rule.segment = periods.segment and rule_codes.rule.level = periods.level
    {%- for part in ['item', 'antecedent', 'consequent'] %}
    left join {{ ref('int_basketry__itemset_sales') }} as {{ part }}_sales
        on
            rule_codes.{{ part }}_codes = {{ part }}_sales.item_codes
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
    {{ basketry.measure('lift') }} as lift
from counts
