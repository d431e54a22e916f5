{{ config(materialized='ephemeral') }}

with pairs as (

    {{ basketry.still_frequent(ref('int_basketry__pair_counts'), basketry.settings()) }}

),

gathered as (

    select /*+ coalesce(1) */ * from pairs

)

-- The slot is the item's place in its anchor's bitmaps.
select
    *,
    row_number() over (partition by anchor_code order by basket_count desc, item_code asc) as slot,
    int(count(*) over (partition by anchor_code)) as slot_count
from gathered
