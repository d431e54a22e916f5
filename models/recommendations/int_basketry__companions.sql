{%- set kept = [50, basketry.settings().top_n] | max %}

-- All pairs are counted, with no threshold, but only each item's strongest few are kept.
with item_baskets as (

    select /*+ repartition({{ basketry.partitions_for_scorer() }}, item_code) */
        item_code,
        item_codes,
        weight
    from {{ ref('int_basketry__scorer_baskets') }}
        lateral view explode(item_codes) as item_code
    where size(item_codes) > 1

),

pairs as (

    select
        item_code,
        other_code,
        sum(weight) as weight
    from item_baskets
        lateral view explode(item_codes) as other_code
    where other_code != item_code
    group by item_code, other_code

),

ranked as (

    select /*+ broadcast(other) */
        pairs.*,
        row_number() over (partition by pairs.item_code order by pairs.weight desc, other.sales_rank asc) as place
    from pairs
    inner join {{ ref('int_basketry__catalog') }} as other on pairs.other_code = other.item_code

)

select /*+ broadcast(item) */
    ranked.item_code,
    ranked.other_code,
    pow(ranked.weight / {{ basketry.shrunk('item.weight') }}, 3) as claim
from ranked
inner join {{ ref('int_basketry__catalog') }} as item on ranked.item_code = item.item_code
where ranked.place <= {{ kept }}
