with pairs as (

    {{ basketry.still_frequent(basketry.input('int_basketry__pair_counts'), basketry.settings()) }}

)

-- The slot is the item's place in its anchor's bitmaps, from 2 on. Rare partners come first, so that
-- the families of longer itemsets stay small.
select
    scope_code,
    budget,
    threshold as min_count,
    anchor_code,
    block_count,
    item_code,
    basket_count,
    cast(1 + row_number() over (partition by anchor_code order by basket_count, item_code) as int) as slot
from pairs
