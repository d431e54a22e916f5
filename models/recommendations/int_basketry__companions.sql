{%- set kept = [50, basketry.settings().top_n] | max %}

with pairs as (

    select
        item_code,
        other_code,
        weight,
        item_weight,
        sales_rank
    from {{ ref('int_basketry__directed_pairs') }}

),

-- A histogram of each item's weights needs no sort of its pairs, and leaves few of them to rank in full.
grades as (

    select
        item_code,
        min(weight) as weight,
        count(*) as pair_count
    from pairs
    group by item_code, floor(4 * log2(weight))

),

heaviest as (

    select
        item_code,
        weight,
        sum(pair_count) over (partition by item_code order by weight desc) - pair_count as heavier_pairs
    from grades

),

floors as (

    select
        item_code,
        min(weight) as weight
    from heaviest
    where heavier_pairs < {{ kept }}
    group by item_code

),

ranked as (

    select /*+ broadcast(floors) */
        pairs.item_code,
        pairs.other_code,
        pairs.weight / {{ basketry.shrunk('pairs.item_weight') }} as share,
        row_number() over (partition by pairs.item_code order by pairs.weight desc, pairs.sales_rank asc) as place
    from pairs
    inner join {{ basketry.dialect().lookup('floors') }} as floors on pairs.item_code = floors.item_code
    where pairs.weight >= floors.weight

)

select
    item_code,
    other_code,
    cast(ceil(1e14 * share * share * share) as bigint) as claim
from ranked
where place <= {{ kept }}
