{%- set settings = basketry.settings() %}

with anchors as (

    select * from {{ ref('int_basketry__item_counts') }}
    where basket_count >= min_count and {{ settings.max_length }} != 1

),

-- Shuffling the tails moves far less than shuffling pairs, most of which occur only once.
tails as (

    select /*+ broadcast(anchors), repartition({{ basketry.partitions_for_pairs() }}, anchor_code) */ tails.*
    from {{ ref('int_basketry__basket_tails') }} as tails
    inner join anchors on tails.anchor_code = anchors.item_code

),

pairs as (

    select
        anchor_code,
        item_code,
        count(*) as basket_count
    from tails
        lateral view explode(later_codes) as item_code
    group by anchor_code, item_code

)

select /*+ broadcast(anchors) */
    anchors.scope_code,
    anchors.budget,
    anchors.min_count,
    pairs.anchor_code,
    pairs.item_code,
    pairs.basket_count,
    ceil(anchors.basket_count / 64) as block_count
from pairs
inner join anchors on pairs.anchor_code = anchors.item_code
where pairs.basket_count >= anchors.min_count
