{{ config(materialized='ephemeral') }}
{%- set sql = basketry.dialect() %}
{%- set has_pairs = {
    'int_basketry__pair_counts': basketry.shares_pair_counts(),
    'int_basketry__scorer_pairs': basketry.is_on('scorer_pairs'),
} %}

with catalog as (

    select * from {{ basketry.input('int_basketry__catalog') }}

),

pairs as (

    {%- for name in has_pairs if has_pairs[name] %}
    select
        anchor_code,
        item_code,
        basket_count,
        weight,
        {{ sql.explode(sql.array('true, false')) }} as is_forward
    from {{ basketry.input(name) }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}

)

-- Pairs of segments and levels are not in the catalog, and drop out.
select /*+ broadcast(item, other) */
    item.is_training,
    item.item_code,
    other.item_code as other_code,
    other.sales_rank,
    pairs.basket_count,
    item.basket_count as antecedent_count,
    other.basket_count as consequent_count,
    item.total_baskets,
    pairs.weight,
    item.weight as item_weight
from pairs
inner join catalog as item on if(pairs.is_forward, pairs.anchor_code, pairs.item_code) = item.item_code
inner join catalog as other on if(pairs.is_forward, pairs.item_code, pairs.anchor_code) = other.item_code
