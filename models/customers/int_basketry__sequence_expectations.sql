{{ config(materialized='ephemeral') }}

with sequences as (

    select * from {{ basketry.input('int_basketry__sequence_counts') }}
    where is_frequent

),

steps as (

    select * from {{ basketry.input('int_basketry__visits') }}
    where days_to_next is not null

),

tails as (

    select * from {{ ref('int_basketry__visit_tails') }}

),

bands as (

    select
        scope_code,
        next_band,
        count(*) as step_count,
        sum(count(*)) over (partition by scope_code) as total_steps
    from steps
    group by scope_code, next_band

),

item_bands as (

    select
        anchor_code as item_code,
        next_band,
        count(case when is_forward then 1 end) as before_count,
        count(case when not is_forward then 1 end) as after_count
    from tails
    group by anchor_code, next_band

)

-- The two items are in different baskets and do not compete for places, so Hájek's factor has no part.
select /*+ broadcast(sequences, bands) */
    sequences.sequence_code,
    cast(max(bands.total_steps) as bigint) as total_steps,
    cast(sum(item.before_count) as bigint) as antecedent_count,
    cast(sum(next_item.after_count) as bigint) as consequent_count,
    sum(cast(item.before_count as double) * next_item.after_count / bands.step_count) as expected_count
from sequences
inner join bands on sequences.scope_code = bands.scope_code
left join item_bands as item on sequences.item_code = item.item_code and bands.next_band = item.next_band
left join item_bands as next_item
    on sequences.next_item_code = next_item.item_code and bands.next_band = next_item.next_band
group by sequences.sequence_code
