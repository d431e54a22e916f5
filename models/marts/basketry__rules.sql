{%- set settings = basketry.settings() %}
-- depends_on: {{ ref('int_basketry__item_codes') }}

with named as (

    {{ basketry.with_items(ref('int_basketry__rule_statistics'), ref('int_basketry__frequent_items')) }}

),

sides as (

    select /*+ broadcast(scopes) */
        named.*,
        scopes.segment,
        scopes.level,
        scopes.scope_id,
        scopes.build_id,
        filter(named.items, item -> array_contains(named.antecedent_codes, item.item_code)) as antecedent_items,
        filter(named.items, item -> array_contains(named.consequent_codes, item.item_code)) as consequent_items,
        {%- if settings.amount %}
        aggregate(
            named.consequent_codes,
            cast(0 as decimal(37, 6)),
            (so_far, code) -> cast(
                so_far + sales.revenues[int(array_position(named.item_codes, code)) - 1] as decimal(37, 6)
            )
        ) as revenue
        {%- else %}
        cast(null as decimal(37, 6)) as revenue
        {%- endif %}
    from named
    inner join {{ ref('int_basketry__scopes') }} as scopes on named.scope_code = scopes.scope_code
    {%- if settings.amount %}
    inner join {{ ref('int_basketry__itemset_revenues') }} as sales on named.item_codes = sales.item_codes
    {%- endif %}

)

{%- set both_sides = ['sort_array(antecedent_items.match_id)', 'sort_array(consequent_items.match_id)'] %}

select
    segment,
    level,
    scope_id,
    build_id,
    {{ basketry.hash_key(['scope_id'] + both_sides) }} as rule_id,
    {{ basketry.hash_key(['level'] + both_sides) }} as rule_key,
    {{ basketry.itemset_id('scope_id', 'items') }} as itemset_id,
    antecedent_items.item_id as antecedent,
    consequent_items.item_id as consequent,
    array_join(antecedent_items.item_name, ', ') as antecedent_label,
    array_join(consequent_items.item_name, ', ') as consequent_label,
    length,
    basket_count,
    antecedent_count,
    consequent_count,
    total_baskets,
    support,
    confidence,
    lift,
    leverage,
    conviction,
    jaccard,
    cosine,
    kulczynski,
    imbalance,
    certainty,
    zhang,
    odds_ratio,
    chi_squared,
    log_likelihood_ratio,
    improvement,
    confidence_lower,
    lift_lower,
    p_value,
    is_significant,
    is_redundant,
    {{ basketry.is_cross_category('antecedent_items.category', 'consequent_items.category', settings) }}
        as is_cross_category,
    cast(revenue as decimal(38, 6)) as consequent_revenue,
    cast(revenue * (1 - 1 / lift) as decimal(38, 6)) as excess_revenue
from sides
where
    level != 'item' or (
        true
        {%- if settings.antecedent_contains %}
        and exists(
            antecedent_items, item -> {{ basketry.is_listed('item.match_id', settings.antecedent_contains, settings) }}
        )
        {%- endif %}
        {%- if settings.consequent_in %}
        and forall(
            consequent_items, item -> {{ basketry.is_listed('item.match_id', settings.consequent_in, settings) }}
        )
        {%- endif %}
    )
