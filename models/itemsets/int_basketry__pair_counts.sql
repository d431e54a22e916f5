{%- set settings = basketry.settings() %}
{{- basketry.check_workload(basketry.input('int_basketry__baskets')) }}

with baskets as (

    select * from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized

),

anchors as (

    select * from {{ basketry.input('int_basketry__item_counts') }}
    where basket_count >= min_count and {{ settings.max_length }} != 1

),

pairs as (

    {{ basketry.count_pairs(
        'baskets', 'anchors', basketry.partitions_for('frequent_pairs'), basketry.shares_pair_counts()
    ) }}

)

select /*+ broadcast(anchors) */
    pairs.*,
    anchors.scope_code,
    anchors.budget,
    anchors.min_count,
    {{ basketry.dialect().div('anchors.basket_count', basketry.block_size()) }} + 1 as block_count
from pairs
inner join anchors on pairs.anchor_code = anchors.item_code
where pairs.basket_count >= anchors.min_count
