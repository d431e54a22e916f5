{{ config(materialized='ephemeral') }}
{%- set settings = basketry.settings() %}

with lines as (

    select
        basket_id,
        item_id,
        {%- for level in settings.levels %}
        level_{{ loop.index }},
        {%- endfor %}
        {%- if settings.segment_by %}
        explode(array('(all)', segment)) as segment,
        {%- else %}
        '(all)' as segment,
        {%- endif %}
        {{ 'item_name' if settings.item_name else 'string(null)' }} as line_name,
        {{ 'level_1' if settings.levels else 'string(null)' }} as line_category,
        {{ 'amount' if settings.amount else 'cast(null as decimal(20, 6))' }} as line_amount,
        {{ 'ordered_at' if settings.ordered_at else 'timestamp(null)' }} as line_time,
        case
            when basket_id is null then 'without_basket_id'
            when item_id is null then 'without_item_id'
            {%- if settings.quantity %}
            when quantity <= 0 then 'returned'
            {%- endif %}
            {%- if settings.exclude_items %}
            when {{ basketry.is_listed(basketry.match_id('item_id', settings), settings.exclude_items, settings) }}
                then 'excluded'
            {%- endif %}
        end as left_out
    from {{ ref('stg_basketry__lines') }}

),

by_level as (

    select
        *,
        {%- if settings.levels %}
        inline(array(
            {%- for level in settings.levels %}
            named_struct('level', {{ basketry.string_literal(level.name) }}, 'level_value', level_{{ loop.index }}),
            {%- endfor %}
            named_struct('level', 'item', 'level_value', item_id)
        ))
        {%- else %}
        'item' as level,
        item_id as level_value
        {%- endif %}
    from lines

)

select
    segment,
    level,
    basket_id,
    level_value as item_id,
    line_amount as amount,
    line_time as ordered_at,
    {{ basketry.match_id('level_value', settings) }} as match_id,
    {{ basketry.match_id('item_id', settings) }} as product_match_id,
    if(level = 'item', line_name, null) as item_name,
    if(level = 'item', line_category, null) as category,
    coalesce(left_out, if(level_value is null, 'without_level', null)) as left_out,
    -- An excluded item or a missing category takes no part, but its basket still counts.
    left_out is null or left_out = 'excluded' as is_in_basket
from by_level
