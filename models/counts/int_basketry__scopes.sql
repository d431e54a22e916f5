{%- set settings = basketry.settings() %}

-- Every mart depends on this table, and it on every limit: a refusal comes before any mart changes.
with facts as (

    select
        scope_code,
        min_count,
        1 as longest_itemset,
        1 as item_count,
        int(basket_count > 1) as repeated_item_count
    from {{ ref('int_basketry__item_counts') }}

    union all

    select
        scope_code,
        min_count,
        length as longest_itemset,
        0 as item_count,
        0 as repeated_item_count
    from {{ ref('int_basketry__itemset_counts') }}

    {%- if settings.min_support == 'auto' %}
    {%- for counted in ['int_basketry__pair_counts', 'int_basketry__itemset_counts'] %}

    union all

    select
        scope_code,
        min_count,
        0 as longest_itemset,
        0 as item_count,
        0 as repeated_item_count
    from ({{ basketry.raised_thresholds(ref(counted)) }})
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
    from facts
    group by scope_code

),

stamp as (

    select build_id from {{ ref('int_basketry__item_codes') }} limit 1  -- noqa: AM09

)

select /*+ broadcast(totals) */
    sizes.scope_code,
    sizes.segment,
    sizes.level,
    sizes.total_baskets,
    sizes.largest_basket,
    {{ basketry.hash_key(['sizes.segment', 'sizes.level']) }} as scope_id,
    coalesce(totals.min_count, sizes.min_count) as min_count,
    coalesce(totals.longest_itemset, 0) as longest_itemset,
    coalesce(totals.item_count, 0) as item_count,
    coalesce(totals.repeated_item_count, 0) as repeated_item_count,
    coalesce(stamp.build_id, '{{ invocation_id }}') as build_id,
    current_timestamp() as built_at
from {{ ref('int_basketry__scope_sizes') }} as sizes
left join totals on sizes.scope_code = totals.scope_code
left join stamp on true
