{%- set settings = basketry.settings() %}
-- depends_on: {{ ref('int_basketry__item_codes') }}

-- Each itemset reports its count to itself (no item has code 0) and to each subset that is one item shorter.
with reports as (

    select
        scope_code,
        array_remove(item_codes, dropped_code) as item_codes,
        if(dropped_code = 0, basket_count, null) as basket_count,
        if(dropped_code = 0, null, basket_count) as superset_count
    from {{ ref('int_basketry__itemset_supports') }}
        lateral view explode(array_append(item_codes, 0)) as dropped_code
    where dropped_code = 0 or length > 1

),

itemsets as (

    select
        item_codes,
        max(scope_code) as scope_code,
        size(item_codes) as length,
        max(basket_count) as basket_count,
        max(superset_count) as superset_count
    from reports
    group by item_codes

),

named as (

    {{ basketry.with_items('itemsets', ref('int_basketry__frequent_items')) }}

)

select /*+ broadcast(scopes) */
    scopes.segment,
    scopes.level,
    scopes.scope_id,
    scopes.build_id,
    {{ basketry.itemset_id('scopes.scope_id', 'named.items') }} as itemset_id,
    named.items.item_id as items,
    array_join(named.items.item_name, ', ') as label,
    named.length,
    named.basket_count,
    {{ basketry.measure('support', n='named.basket_count', total='scopes.total_baskets') }} as support,
    if(named.length = {{ settings.max_length }}, null, named.basket_count > coalesce(named.superset_count, 0))
        as is_closed,
    if(named.length = {{ settings.max_length }}, null, named.superset_count is null) as is_maximal
from named
inner join {{ ref('int_basketry__scopes') }} as scopes on named.scope_code = scopes.scope_code
