{{ config(materialized='ephemeral') }}
{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set levels = ['item'] + settings.levels | map(attribute='name') | list %}

with lines as (

    select * from {{ basketry.input('stg_basketry__lines') }}

),

-- A line counts in the whole and in its segment, and there once at each level.
by_segment as (

    select
        *,
        {{ sql.explode(sql.array("'(all)', segment")) if settings.segment_by else "'(all)'" }} as scope_segment,
        {%- if settings.exclude_items %}
        {{ basketry.is_listed(basketry.match_id('cast(item_id as string)', settings), settings.exclude_items,
            settings) }}
        {%- else %}
        false
        {%- endif %} as is_excluded
    from lines

),

by_level as (

    select
        *,
        {{ sql.explode(sql.sequence(0, settings.levels | length)) if settings.levels else 0 }} as level_number,
        case
            when basket_id is null then 'without_basket_id'
            when item_id is null then 'without_item_id'
            {%- if settings.quantity %}
            when quantity <= 0 then 'returned'
            {%- endif %}
            when is_excluded then 'excluded'
        end as left_out
    from by_segment

)

select
    scope_segment as segment,
    level_number,
    {{ sql.at(basketry.string_array(levels), 'level_number') }} as level,
    basket_id,
    {%- if settings.levels %}
    case level_number
        {%- for level in settings.levels %}
        when {{ loop.index }} then level_{{ loop.index }}
        {%- endfor %}
        else cast(item_id as string)
    end as spelling,
    {%- else %}
    item_id as spelling,
    {%- endif %}
    cast({{ 'if(level_number = 0, item_name, null)' if settings.item_name else 'null' }} as string) as item_name,
    cast({{ 'if(level_number = 0, level_1, null)' if settings.levels else 'null' }} as string) as category,
    cast({{ 'amount' if settings.amount else 'null' }} as decimal(20, 6)) as amount,
    cast({{ 'ordered_at' if settings.ordered_at else 'null' }} as timestamp) as ordered_at,
    cast({{ 'customer_id' if settings.customer_id else 'null' }} as string) as customer_id,
    cast({{ 'unreadable' if settings.quantity or settings.amount or settings.ordered_at else 'null' }} as string)
        as unreadable,
    left_out,
    is_excluded,
    -- An excluded item takes no part, but its basket still counts.
    left_out is null or left_out = 'excluded' as is_in_basket
from by_level
