{{ config(materialized='ephemeral') }}
{%- set settings = basketry.settings() %}
{%- set voted = {'spelling': settings.ignore_case, 'item_name': settings.item_name, 'category': settings.levels} %}

with tallies as (

    select /*+ coalesce(1) */ * from {{ basketry.input('int_basketry__item_codes') }}
    where item_code is not null

),

-- The value on most of an item's lines wins, and then the first in sort order.
votes as (

    select
        *
        {%- for column in voted if voted[column] %},
        sum(if({{ column }} is null, 0, line_count)) over (partition by item_code, {{ column }}) as {{ column }}_votes
        {%- endfor %}
    from tallies

),

winners as (

    select distinct
        {%- for column in voted if voted[column] %}
        cast(first_value({{ column }}) over (
            partition by item_code order by {{ column }}_votes desc, {{ column }} asc
        ) as string) as {{ column }},
        {%- endfor %}
        scope_code,
        item_code,
        match_id
    from votes

)

select
    scope_code,
    item_code,
    match_id,
    {{ 'spelling' if voted.spelling else 'match_id' }} as item_id,
    coalesce({{ 'item_name, ' if voted.item_name }}{{ 'spelling, ' if voted.spelling }}match_id) as item_name,
    {{ 'category' if voted.category else 'cast(null as string)' }} as category
from winners
