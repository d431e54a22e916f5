{%- set settings = basketry.settings() %}
{%- set shown = {} %}
{%- for key, value in settings.items() %}
    {%- do shown.update({'basketry_' ~ key: value.value if value is mapping else value}) %}
{%- endfor %}
-- depends_on: {{ ref('int_basketry__item_codes') }}

with build as (

    select
        build_id,
        built_at
    from {{ ref('int_basketry__scopes') }}
    where segment = '(all)' and level = 'item'

),

totals as (

    select
        lines.*,
        build.build_id,
        build.built_at,
        scopes.largest_basket,
        results.longest_itemset,
        idle.sentences as idle_ids,
        coalesce(scopes.total_baskets, 0) as total_baskets,
        coalesce(scopes.item_count, 0) as item_count,
        coalesce(scopes.min_count, {{ settings.min_count }}) as min_count,
        {%- for count in ['itemset_count', 'rule_count', 'significant_rule_count', 'items_in_rules'] %}
        coalesce(results.{{ count }}, 0) as {{ count }},
        {%- endfor %}
        results.longest_itemset <=> {{ settings.max_length }} as reached_max_length
    from {{ ref('int_basketry__line_totals') }} as lines
    cross join build
    left join {{ ref('int_basketry__scopes') }} as scopes
        on lines.segment = scopes.segment and lines.level = scopes.level
    left join {{ ref('int_basketry__result_totals') }} as results on scopes.scope_id = results.scope_id
    left join {{ ref('int_basketry__idle_ids') }} as idle on scopes.scope_id = idle.scope_id

)

select
    segment,
    level,
    {{ basketry.hash_key(['segment', 'level']) }} as scope_id,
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
    {{ basketry.string_literal(tojson(shown)) }} as settings,
    built_at,
    nullif(concat_ws(
        ' ',
        case
            when rule_count > 0 then null
            when lines_read = 0 then 'No rules: the source has no lines.'
            when lines_used = 0 then 'No rules: every line was left out.'
            when largest_basket < 2 then 'No rules: no basket holds two different items. Check basketry_basket_id.'
            when {{ settings.max_length }} = 1 then 'No rules: basketry_max_length is 1.'
            when coalesce(longest_itemset, 0) < 2
                then concat(
                    'No rules: no pair of items is in ', {{ basketry.count_of('min_count', 'basket') }},
                    ' or more. Lower basketry_min_support or basketry_min_count.'
                )
            else 'No rules: none passes basketry_min_confidence, basketry_min_lift and the item filters.'
        end,
        {%- if settings.min_support == 'auto' %}
        concat(
            'Itemsets in fewer than ',
            {{ basketry.count_of('nullif(min_count, ' ~ settings.min_count ~ ')', 'basket') }},
            ' were cut to fit basketry_max_itemsets.'
        ),
        {%- endif %}
        if(
            reached_max_length,
            'Itemsets of more than {{ settings.max_length }} items were not counted (basketry_max_length).',
            null
        ),
        {%- if settings.where %}
        {{ basketry.string_literal('Only lines where ' ~ settings.where ~ ' were read.') }},
        {%- endif %}
        {%- for reason, words in basketry.left_out_reasons().items() %}
        concat('Left out: ', {{ basketry.count_of('lines_' ~ reason, 'line') }}, ' {{ words }}.'),
        {%- endfor %}
        concat(
            'No time on ', {{ basketry.count_of('lines_without_time', 'line') }},
            '; a basket with none is in no period.'
        ),
        concat('No amount on ', {{ basketry.count_of('lines_without_amount', 'line') }}, ', taken as 0.'),
        idle_ids
    ), '') as note
from totals
