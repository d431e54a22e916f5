{{ config(access='public') }}
{%- set counts = {
    'n': 'credits.basket_count', 'a': 'item.basket_count', 'c': 'other.basket_count', 'total': 'item.total_baskets'
} %}

-- Each sale is shared out among the other items of its basket, in proportion to their claims. Five
-- items that always go together then count as one piece of evidence in a cart, not as five.
with baskets as (

    select /*+ repartition({{ basketry.partitions_for_scorer() }}, basket_hash) */
        *,
        xxhash64(basket_id) as basket_hash
    from {{ ref('int_basketry__scorer_baskets') }}
    where size(item_codes) > 1

),

pairs as (

    select *
    from baskets
        lateral view explode(item_codes) as other_code
        lateral view explode(item_codes) as item_code

),

shares as (

    select /*+ broadcast(companions) */
        pairs.item_code,
        pairs.other_code,
        -- The order fixes the rounding of the sum.
        pairs.weight * companions.claim / sum(companions.claim) over (
            partition by pairs.basket_hash, pairs.other_code, pairs.basket_id
            order by pairs.item_code
            rows between unbounded preceding and unbounded following
        ) as credit
    from pairs
    inner join {{ ref('int_basketry__companions') }} as companions
        on pairs.item_code = companions.item_code and pairs.other_code = companions.other_code

),

credits as (

    select
        item_code,
        other_code,
        count(*) as basket_count,
        sum(bigint(credit)) as credit
    from shares
    group by item_code, other_code

)

select /*+ broadcast(item, other) */
    credits.item_code,
    credits.other_code,
    bigint(1e9 * credits.credit / {{ basketry.shrunk('item.weight') }}) as weight,
    {{ basketry.measure('confidence', **counts) }} as confidence,
    {{ basketry.measure('lift', **counts) }} as lift
from credits
inner join {{ ref('int_basketry__catalog') }} as item on credits.item_code = item.item_code
inner join {{ ref('int_basketry__catalog') }} as other on credits.other_code = other.item_code
