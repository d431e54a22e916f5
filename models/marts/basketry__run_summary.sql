{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set thresholds = ('' if settings.min_support == 'auto' else 'basketry_min_support or ') ~ 'basketry_min_count' %}
{%- set lists_ids = settings.exclude_items or settings.antecedent_contains or settings.consequent_in %}

with scopes as (

    select * from {{ basketry.input('int_basketry__scopes') }}

),

lines as (

    select * from {{ ref('int_basketry__line_totals') }}

),

results as (

    select * from {{ ref('int_basketry__rule_totals') }}

),

{%- if settings.customer_id %}

customers as (

    select
        scope_code,
        count(distinct customer_id) as customer_count
    from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized
    group by scope_code

),

shared_ids as (

    select
        count(*) as id_count,
        sum(basket_count) as basket_count
    from {{ basketry.input('int_basketry__default_ids') }}

),
{%- endif %}

totals as (

    select
        lines.*,
        scopes.segment,
        scopes.level,
        scopes.scope_id,
        scopes.build_id,
        scopes.built_at,
        scopes.largest_basket,
        scopes.total_baskets,
        scopes.item_count,
        scopes.min_count,
        results.longest_itemset,
        {%- for count in ['itemset_count', 'rule_count', 'significant_rule_count', 'bundle_count', 'items_in_rules'] %}
        coalesce(results.{{ count }}, 0) as {{ count }},
        {%- endfor %}
        {%- if settings.customer_id %}
        coalesce(customers.customer_count, 0) as customer_count,
        'Taken for a default of the till, and as no customer: '
        || {{ basketry.count_of('shared_ids.id_count', 'customer id') }}
        || ' on ' || {{ basketry.count_of('shared_ids.basket_count', 'basket') }} || '.' as shared_ids,
        {%- else %}
        cast(null as bigint) as customer_count,
        {%- endif %}
        {{ 'dominant.sentences' if settings.amount else 'cast(null as string)' }} as dominant_items,
        {{ 'idle.sentences' if lists_ids else 'cast(null as string)' }} as idle_ids,
        coalesce(results.longest_itemset = {{ settings.max_length }}, false) as reached_max_length,
        {{ 'scopes.min_count > ' ~ settings.min_count if settings.min_support == 'auto' else 'false' }} as was_cut
    from scopes
    inner join lines on scopes.scope_code = lines.scope_code
    left join results on scopes.scope_code = results.scope_code
    {%- if lists_ids %}
    left join {{ ref('int_basketry__idle_ids') }} as idle on scopes.scope_code = idle.scope_code
    {%- endif %}
    {%- if settings.amount %}
    left join {{ ref('int_basketry__dominant_items') }} as dominant on scopes.scope_code = dominant.scope_code
    {%- endif %}
    {%- if settings.customer_id %}
    left join customers on scopes.scope_code = customers.scope_code
    cross join shared_ids
    {%- endif %}

)

select
    segment,
    level,
    scope_id,
    build_id,
    total_baskets,
    item_count,
    min_count,
    {{ basketry.measure('support', n='min_count') }} as min_support,
    itemset_count,
    rule_count,
    significant_rule_count,
    items_in_rules,
    amount_used as revenue,
    lines_read,
    lines_used,
    {%- for reason in basketry.left_out_reasons() %}
    lines_{{ reason }},
    amount_{{ reason }},
    {%- endfor %}
    oversized_baskets,
    lines_without_time,
    lines_without_amount,
    reached_max_length,
    {{ basketry.string_literal(basketry.settings_json()) }} as settings,
    built_at,
    nullif(concat_ws(
        ' ',
        case
            when rule_count > 0 then null
            when lines_used = 0 then 'No rules: every line was left out.'
            when largest_basket < 2 then 'No rules: no basket holds two different items. Check basketry_basket_id.'
            when {{ settings.max_length }} = 1 then 'No rules: basketry_max_length is 1.'
            when coalesce(longest_itemset, 0) < 2
                then
                    'No rules: no pair of items is in ' || {{ basketry.count_of('min_count', 'basket') }}
                    || ' or more. ' || if(
                        was_cut,
                        'Raise basketry_max_itemsets, or leave out large baskets with basketry_max_basket_size.',
                        'Lower {{ thresholds }}.'
                    )
            else 'No rules: none passes basketry_min_confidence, basketry_min_lift and the item filters.'
        end,
        case
            when was_cut
                then
                    'Itemsets in fewer than ' || {{ basketry.count_of('min_count', 'basket') }}
                    || ' were cut to fit basketry_max_itemsets.'
        end,
        case
            when reached_max_length
                then 'Itemsets of more than {{ settings.max_length }} items were not counted (basketry_max_length).'
        end,
        {%- if settings.where %}
        {{ basketry.string_literal('Only lines where ' ~ settings.where ~ ' were read.') }},
        {%- endif %}
        {%- for reason, words in basketry.left_out_reasons().items() %}
        'Left out: ' || {{ basketry.count_of('lines_' ~ reason, 'line') }} || ' {{ words }}'
        || if(amount_{{ reason }} != 0, ', worth ' || {{ sql.money('amount_' ~ reason) }}, '') || '.',
        {%- endfor %}
        'No time on ' || {{ basketry.count_of('lines_without_time', 'line') }}
            || '; a basket with none is in no period.',
        'No amount on ' || {{ basketry.count_of('lines_without_amount', 'line') }} || ', taken as 0.',
        {%- if settings.customer_id %}
        case when segment = '(all)' then shared_ids end,
        {%- endif %}
        dominant_items,
        idle_ids
    ), '') as note,
    bundle_count,
    customer_count
from totals
