{{ config(materialized='ephemeral') }}
{%- set settings = basketry.settings() %}

with baskets as (

    select
        segment,
        level,
        if(is_oversized, null, item_count) as item_count
    from {{ ref('int_basketry__baskets') }}

    union all

    -- The whole is a scope even when there are no lines.
    select
        '(all)' as segment,
        explode({{ basketry.string_array(['item'] + settings.levels | map(attribute='name') | list) }}) as level,
        null as item_count

),

sizes as (

    select /*+ coalesce(1) */
        segment,
        level,
        count(item_count) as total_baskets,
        max(item_count) as largest_basket
    from baskets
    group by segment, level

),

shares as (

    select
        *,
        row_number() over (order by segment, level) as scope_code,
        max(if(segment = '(all)', total_baskets, null)) over (partition by level) as whole_baskets
    from sizes

)

select
    scope_code,
    segment,
    level,
    total_baskets,
    largest_basket,
    {{ basketry.floor_count('total_baskets', settings) }} as min_count,
    {{ basketry.itemset_budget('total_baskets', 'whole_baskets', settings) }} as budget
from shares
