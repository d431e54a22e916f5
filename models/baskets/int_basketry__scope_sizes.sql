{{ config(materialized='ephemeral') }}
{%- set settings = basketry.settings() %}

with sizes as (

    select /*+ coalesce(1) */
        scope_code,
        count(*) as total_baskets,
        max(item_count) as largest_basket
    from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized
    group by scope_code

),

names as (

    select distinct
        scope_code,
        segment,
        level,
        build_id
    from (select /*+ coalesce(1) */ * from {{ basketry.input('int_basketry__item_codes') }}) as tallies

),

shares as (

    select /*+ merge(names) */
        names.*,
        coalesce(sizes.total_baskets, 0) as total_baskets,
        sizes.largest_basket,
        max(if(names.segment = '(all)', sizes.total_baskets, null)) over (partition by names.level) as whole_baskets
    from names
    left join sizes on names.scope_code = sizes.scope_code

)

select
    scope_code,
    segment,
    level,
    build_id,
    total_baskets,
    largest_basket,
    {{ basketry.floor_count('total_baskets', settings) }} as min_count,
    {{ basketry.itemset_budget('total_baskets', 'whole_baskets', settings) }} as budget
from shares
