{{ config(materialized='ephemeral') }}
{%- set settings = basketry.settings() %}

with rules as (

    select * from {{ basketry.input('int_basketry__rule_statistics') }}
    where is_published

),

whole_counts as (

    select * from {{ basketry.input('int_basketry__whole_counts') }}

),

paired as (

    select
        rules.scope_code,
        rules.itemset_code,
        rules.antecedent_code,
        rules.basket_count,
        rules.antecedent_count,
        itemsets.whole_code,
        antecedents.whole_code as whole_antecedent_code,
        {{ basketry.measure('confidence', 'itemsets.basket_count', 'antecedents.basket_count') }} as whole_confidence,
        -- A basket can be oversized in the whole and not in its segment.
        greatest(itemsets.basket_count - rules.basket_count, 0) as rest_count,
        greatest(
            antecedents.basket_count - rules.antecedent_count, itemsets.basket_count - rules.basket_count, 0
        ) as rest_antecedent_count,
        least(rules.independence, itemsets.independence) as rule_independence,
        least({{ 'own.independence' if settings.customer_id else 1 }}, antecedents.independence)
            as antecedent_independence
    from rules
    inner join whole_counts as itemsets on rules.itemset_code = itemsets.itemset_code
    inner join whole_counts as antecedents on rules.antecedent_code = antecedents.itemset_code
    {%- if settings.customer_id %}
    inner join {{ basketry.input('int_basketry__itemset_totals') }} as own on rules.antecedent_code = own.itemset_code
    {%- endif %}

),

-- A rule is in a segment's table because it did well there, so it counts as compared in every segment.
distinct_rules as (

    select distinct
        whole_code,
        whole_antecedent_code
    from paired

),

segments as (

    select count(distinct segment) as segment_count
    from {{ basketry.input('int_basketry__scopes') }}
    where segment != '(all)'

),

made as (

    select sum(segments.segment_count) as comparisons
    from distinct_rules
    cross join segments

),

sided as (

    select
        paired.*,
        paired.antecedent_count + paired.rest_antecedent_count as all_count,
        {{ basketry.measure('confidence', 'paired.basket_count', 'paired.antecedent_count') }} > paired.whole_confidence
            as is_higher,
        ln({{ settings.alpha }} / (2 * made.comparisons)) as log_alpha
    from paired
    cross join made

),

-- The segment against the rest, on the side to which it leans: its hits if higher, its misses if lower.
cells as (

    select
        *,
        if(is_higher, basket_count, antecedent_count - basket_count) as own_events,
        if(is_higher, basket_count + rest_count, all_count - basket_count - rest_count) as all_events,
        log_alpha / if(is_higher, rule_independence, least(rule_independence, antecedent_independence))
            as log_critical_value
    from sided

),

tested as (

    {{ basketry.with_fisher_test(
        'cells', 'own_events', 'antecedent_count', 'all_events', 'all_count', 'log_critical_value'
    ) }}

)

select
    itemset_code,
    antecedent_code,
    whole_confidence,
    log_p <= log_critical_value as differs_from_whole
from tested
