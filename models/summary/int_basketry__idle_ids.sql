{%- set settings = basketry.settings() %}

-- Ids in a list setting that had no effect, as one sentence for each.
with listed as (

    select
        string(null) as setting,
        string(null) as item_id
    where false
    {%- for key in ['exclude_items', 'antecedent_contains', 'consequent_in'] if settings[key] %}
    union all
    select
        'basketry_{{ key }}' as setting,
        explode({{ basketry.string_array(settings[key]) }}) as item_id
    {%- endfor %}

),

wanted as (

    select
        scopes.segment,
        scopes.scope_id,
        listed.setting,
        listed.item_id,
        {{ basketry.match_id('listed.item_id', settings) }} as match_id
    from listed
    cross join {{ ref('int_basketry__scopes') }} as scopes
    where scopes.level = 'item'

),

excluded as (

    select distinct
        segment,
        match_id
    from {{ ref('int_basketry__scope_lines') }}
    where level = 'item' and left_out = 'excluded'

)

select
    wanted.scope_id,
    array_join(sort_array(collect_list(concat(
        '"', wanted.item_id, '" in ', wanted.setting,
        if(items.match_id is null, ' matches no item.', ' is below the threshold.')
    ))), ' ') as sentences
from wanted
left join {{ ref('int_basketry__item_supports') }} as items
    on wanted.scope_id = items.scope_id and wanted.match_id = items.match_id
left join excluded
    on
        wanted.setting = 'basketry_exclude_items'
        and wanted.segment = excluded.segment
        and wanted.match_id = excluded.match_id
where items.is_frequent is not true and excluded.match_id is null
group by wanted.scope_id
