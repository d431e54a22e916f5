{%- set settings = basketry.settings() %}

-- Each anchor gets bitmaps over its own baskets only, 64 to a block, with one mask for each item
-- that it is frequent with. That keeps the words full whether the data is sparse or dense.
with partners as (

    select * from {{ ref('int_basketry__frequent_pairs') }}
    where slot_count > 1 and {{ settings.max_length }} not in (1, 2)

),

anchors as (

    select anchor_code from partners
    where slot = 1

),

tails as (

    select /*+ broadcast(anchors) */ tails.*
    from {{ ref('int_basketry__basket_tails') }} as tails
    inner join anchors on tails.anchor_code = anchors.anchor_code
    where size(tails.later_codes) > 1
    cluster by anchor_code

),

-- The numbers are used within their partition alone, so a retried task cannot disturb another's.
numbered as (

    select
        *,
        monotonically_increasing_id() as basket_number
    from tails

),

occurrences as (

    select
        anchor_code,
        basket_number,
        explode(later_codes) as item_code
    from numbered

),

masks as (

    select /*+ broadcast(partners) */
        occurrences.anchor_code,
        partners.slot_count,
        partners.slot,
        shiftright(occurrences.basket_number, 6) as block_number,
        bit_or(shiftleft(1L, int(occurrences.basket_number & 63))) as mask
    from occurrences
    inner join partners
        on occurrences.anchor_code = partners.anchor_code and occurrences.item_code = partners.item_code
    group by occurrences.anchor_code, partners.slot_count, partners.slot, block_number

),

blocks as (

    select
        anchor_code,
        slot_count,
        map_from_entries(collect_list(struct(slot, mask))) as mask_by_slot
    from masks
    group by anchor_code, slot_count, block_number

)

-- An array, so that finding a mask is one step. Slot 0 holds the mask that matches every basket.
select
    anchor_code,
    map_values(map_zip_with(
        map_from_arrays(sequence(0, slot_count), array(-1L) || array_repeat(0L, slot_count)),
        mask_by_slot,
        (slot, blank, mask) -> coalesce(mask, blank)
    )) as masks
from blocks
