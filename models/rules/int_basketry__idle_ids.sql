{{ config(materialized='ephemeral') }}
{%- set settings, sql = basketry.settings(), basketry.dialect() %}

with scopes as (

    select * from {{ basketry.input('int_basketry__scopes') }}
    where level = 'item'

),

items as (

    select * from {{ basketry.input('int_basketry__item_counts') }}

),

excluded as (

    select distinct
        scope_code,
        match_id
    from {{ basketry.input('int_basketry__item_codes') }}
    where left_out = 'excluded'

),

listed as (

    select
        cast(null as string) as setting,
        cast(null as string) as item_id
    where false
    {%- for key in ['exclude_items', 'antecedent_contains', 'consequent_in'] if settings[key] %}
    union all
    select
        'basketry_{{ key }}' as setting,
        {{ sql.explode(basketry.string_array(settings[key])) }} as item_id
    {%- endfor %}

),

wanted as (

    select
        scopes.scope_code,
        scopes.min_count,
        listed.setting,
        listed.item_id,
        {{ basketry.match_id('listed.item_id', settings) }} as match_id
    from listed
    cross join scopes

),

sentences as (

    select
        wanted.scope_code,
        '"' || wanted.item_id || '" in ' || wanted.setting
        || if(items.match_id is null, ' matches no item.', ' is below the threshold.') as sentence
    from wanted
    left join items on wanted.scope_code = items.scope_code and wanted.match_id = items.match_id
    left join excluded
        on
            wanted.setting = 'basketry_exclude_items'
            and wanted.scope_code = excluded.scope_code
            and wanted.match_id = excluded.match_id
    where coalesce(items.basket_count, 0) < wanted.min_count and excluded.match_id is null

)

select
    scope_code,
    {{ sql.join('array_sort(array_agg(sentence))', "' '") }} as sentences
from sentences
group by scope_code
