{%- set settings = basketry.settings() %}
{{- basketry.check_workload(basketry.input('int_basketry__baskets')) }}
{%- set work, is_weighed = basketry.workload(), basketry.shares_pair_counts() %}
{%- set grid = basketry.is_running() and basketry.pair_grid(
    work.first_frequent_code | int, work.last_code | int, work.frequent_pairs | int, cell_bytes=40 if is_weighed else 9
) %}

with baskets as (

    select * from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized

),

anchors as (

    select * from {{ basketry.input('int_basketry__item_counts') }}
    where basket_count >= min_count and {{ settings.max_length }} != 1

),

pairs as (

    {{ basketry.count_pairs('baskets', 'anchors', basketry.partitions_for('frequent_pairs'), is_weighed, grid) }}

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
