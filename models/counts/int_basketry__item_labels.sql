{{ config(materialized='ephemeral') }}
{%- set settings = basketry.settings() %}
{%- set voted = {'item_id': settings.ignore_case, 'item_name': settings.item_name, 'category': settings.levels} %}
{%- set item_id = 'item_id_votes.item_id' if voted.item_id else 'codes.match_id' %}

with lines as (

    select * from {{ ref('int_basketry__scope_lines') }}
    where left_out is null

)

{%- for column in voted if voted[column] %},

{{ column }}_votes as (

    {{ basketry.most_frequent(column, 'lines') }}

)
{%- endfor %}

select
    codes.segment,
    codes.level,
    codes.match_id,
    codes.item_code,
    codes.build_id,
    {{ item_id }} as item_id,
    coalesce({{ 'item_name_votes.item_name, ' if voted.item_name }}{{ item_id }}) as item_name,
    {{ 'category_votes.category' if voted.category else 'string(null)' }} as category
from {{ ref('int_basketry__item_codes') }} as codes
{%- for column in voted if voted[column] %}
left join {{ column }}_votes
    on
        codes.segment = {{ column }}_votes.segment
        and codes.level = {{ column }}_votes.level
        and codes.match_id = {{ column }}_votes.match_id
{%- endfor %}
