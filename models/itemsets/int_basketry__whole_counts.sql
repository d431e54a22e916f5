{%- set sql = basketry.dialect() %}

with items as (

    select * from {{ basketry.input('int_basketry__item_counts') }}

),

itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}

),

baskets as (

    select * from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized and scope_code in (
        select items.scope_code from items
        where items.segment = '(all)'
    )

),

members as (

    select
        itemset_code,
        length,
        {{ sql.explode('item_codes') }} as item_code
    from itemsets

),

-- Each itemset of a segment, in the codes of the whole. Many segments share one.
translated as (

    select /*+ broadcast(own, whole) */
        members.itemset_code,
        {{ sql.sorted('array_agg(whole.item_code)') }} as item_codes
    from members
    inner join items as own on members.item_code = own.item_code
    inner join items as whole on own.level = whole.level and own.match_id = whole.match_id
    where own.segment != '(all)' and whole.segment = '(all)'
    group by members.itemset_code, members.length
    having count(*) = members.length

),

twins as (

    select
        itemset_code as segment_code,
        item_codes,
        {{ sql.size('item_codes') }} as length,
        {{ basketry.itemset_code([sql.at('item_codes', 0), 'item_codes']) }} as itemset_code
    from translated

),

wanted as (

    select distinct
        itemset_code,
        item_codes,
        length
    from twins

),

by_customer as (

    select
        itemset_code,
        customer_id,
        count(*) as basket_count
    from ({{ basketry.baskets_holding('wanted', 'baskets') }}) as holdings
    group by itemset_code, customer_id

),

counts as (

    select
        itemset_code,
        cast(sum(basket_count) as bigint) as basket_count,
        {{ basketry.independence('sum(basket_count)', basketry.repeat_pairs()) }} as independence
    from by_customer
    group by itemset_code

)

select
    twins.segment_code as itemset_code,
    twins.itemset_code as whole_code,
    coalesce(counts.basket_count, 0) as basket_count,
    coalesce(counts.independence, 1) as independence
from twins
left join counts on twins.itemset_code = counts.itemset_code
