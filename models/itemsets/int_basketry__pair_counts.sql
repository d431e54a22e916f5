{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{{- basketry.check_workload(basketry.input('int_basketry__baskets')) }}

with anchors as (

    select
        scope_code,
        budget,
        min_count,
        item_code,
        basket_count
    from {{ basketry.input('int_basketry__item_counts') }}
    where basket_count >= min_count and {{ settings.max_length }} != 1

),

-- Shuffling the tails moves far less than shuffling pairs, most of which occur only once.
tails as (

    select /*+ broadcast(anchors), repartition({{ basketry.partitions_for('frequent_pairs') }}, anchor_code) */
        tails.anchor_code,
        tails.later_codes
    from {{ ref('int_basketry__basket_tails') }} as tails
    inner join {{ sql.lookup('anchors') }} as anchors on tails.anchor_code = anchors.item_code

),

occurrences as (

    select
        anchor_code,
        {{ sql.explode('later_codes') }} as item_code
    from tails

),

pairs as (

    select
        anchor_code,
        item_code,
        count(*) as basket_count
    from occurrences
    group by anchor_code, item_code
    having count(*) >= {{ settings.min_count }}

)

select /*+ broadcast(anchors) */
    anchors.scope_code,
    anchors.budget,
    anchors.min_count,
    pairs.anchor_code,
    pairs.item_code,
    pairs.basket_count,
    {{ sql.div('anchors.basket_count', basketry.block_size()) }} + 1 as block_count
from pairs
inner join anchors on pairs.anchor_code = anchors.item_code
where pairs.basket_count >= anchors.min_count
