{%- set settings = basketry.settings() %}

with sizes as (

    select * from {{ ref('int_basketry__scope_sizes') }}

),

item_counts as (

    select * from {{ basketry.input('int_basketry__item_counts') }}

),

itemset_counts as (

    select * from {{ basketry.input('int_basketry__itemset_counts') }}

),

facts as (

    select
        scope_code,
        min_count,
        1 as longest_itemset,
        1 as item_count,
        if(basket_count > 1, 1, 0) as repeated_item_count
    from item_counts

    union all

    select
        scope_code,
        min_count,
        length as longest_itemset,
        0 as item_count,
        0 as repeated_item_count
    from itemset_counts

    {%- if settings.min_support == 'auto' %}
    {%- for counted in [basketry.input('int_basketry__pair_counts'), 'itemset_counts'] %}

    union all

    select
        scope_code,
        min_count,
        0 as longest_itemset,
        0 as item_count,
        0 as repeated_item_count
    from ({{ basketry.raised_thresholds(counted) }}) as raised
    {%- endfor %}
    {%- endif %}

),

totals as (

    select
        scope_code,
        max(min_count) as min_count,
        max(longest_itemset) as longest_itemset,
        sum(item_count) as item_count,
        sum(repeated_item_count) as repeated_item_count
    from (select /*+ coalesce(1) */ * from facts) as gathered
    group by scope_code

)

-- Every mart depends on this table, and it on every limit: a refusal comes before any mart changes.
select /*+ broadcast(totals) */
    sizes.scope_code,
    sizes.segment,
    sizes.level,
    sizes.total_baskets,
    sizes.largest_basket,
    {{ basketry.scope_id('sizes.segment', 'sizes.level') }} as scope_id,
    coalesce(totals.min_count, sizes.min_count) as min_count,
    coalesce(totals.longest_itemset, 0) as longest_itemset,
    cast(coalesce(totals.item_count, 0) as bigint) as item_count,
    cast(coalesce(totals.repeated_item_count, 0) as bigint) as repeated_item_count,
    sizes.build_id,
    cast(current_timestamp as timestamp) as built_at
from sizes
left join totals on sizes.scope_code = totals.scope_code
