{%- set sql = basketry.dialect() %}

with itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}

),

scopes as (

    select * from {{ basketry.input('int_basketry__scopes') }}

),

members as (

    select
        itemset_code,
        scope_code,
        item_codes,
        length,
        basket_count,
        {{ sql.explode_numbered('item_codes', 'position', 'item_code') }}
    from itemsets

),

shortened as (

    select
        *,
        {{ basketry.subset_codes() }} as subset_codes
    from members

)

-- Rules and tests join on these integer codes, not on arrays. A scope's empty itemset has its negated code.
select /*+ broadcast(scopes) */
    shortened.scope_code,
    shortened.itemset_code,
    shortened.length,
    shortened.basket_count,
    shortened.item_code,
    coalesce(subsets.itemset_code, -scopes.scope_code) as subset_code,
    coalesce(subsets.basket_count, scopes.total_baskets) as subset_count
from shortened
inner join scopes on shortened.scope_code = scopes.scope_code
left join itemsets as subsets on shortened.subset_codes = subsets.item_codes
