{%- set settings, sql = basketry.settings(), basketry.dialect() %}

-- Each anchor gets bitmaps over its own baskets only, with one mask for each item that it is
-- frequent with. That keeps the words full whether the data is sparse or dense.
with pairs as (

    select
        anchor_code,
        item_code,
        slot
    from {{ basketry.input('int_basketry__frequent_pairs') }}
    where {{ settings.max_length }} not in (1, 2)

),

baskets as (

    select * from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized

),

anchors as (

    select anchor_code as item_code from pairs
    where slot = 2

),

partners as (

    select * from pairs

    union all

    select
        item_code as anchor_code,
        item_code,
        1 as slot
    from anchors

),

tails as (

    select
        anchor_code,
        band,
        later_codes
    from ({{ basketry.basket_tails('baskets', 'anchors') }}) as tails

    union all

    -- The one bit of slot 1, which marks the place before the anchor's first basket.
    select
        item_code as anchor_code,
        0 as band,
        {{ sql.array('item_code') }} as later_codes
    from anchors

),

spread as (

    select /*+ repartition({{ basketry.partitions_for('frequent_pairs') }}, anchor_code) */ * from tails

),

-- In order of size, so that the baskets of a band are one run of bits.
occurrences as (

    select
        anchor_code,
        place,
        {{ sql.explode('later_codes') }} as item_code
    from {{ sql.with_places('spread', 'anchor_code', 'band') }} as numbered

),

masks as (

    select /*+ broadcast(partners) */
        occurrences.anchor_code,
        {{ sql.div('occurrences.place', basketry.block_size()) }} as block_number,
        partners.slot,
        bit_or({{ sql.bit('occurrences.place % ' ~ basketry.block_size()) }}) as mask
    from occurrences
    inner join {{ sql.lookup('partners') }} as partners
        on occurrences.anchor_code = partners.anchor_code and occurrences.item_code = partners.item_code
    group by all

),

blocks as (

    select
        anchor_code,
        block_number,
        {{ sql.sorted('array_agg(' ~ sql.struct('slot, mask') ~ ')') }} as filled
    from masks
    group by anchor_code, block_number

)

-- An array by slot, so that finding a mask is one step: each comes after a 0 for every slot skipped.
-- Slot 0 matches every basket.
{%- set entry, previous = sql.at('filled', 'i'), sql.at('filled', 'i - 1') %}
{%- set skipped = sql.repeat('cast(0 as bigint)', entry ~ '.slot - coalesce(' ~ previous ~ '.slot, 0) - 1') %}
{%- set padded = 'array_append(' ~ skipped ~ ', ' ~ entry ~ '.mask)' %}
select
    anchor_code,
    block_number,
    {{ sql.array('cast(-1 as bigint)') }}
    || flatten({{ sql.each(sql.sequence(0, sql.size('filled') ~ ' - 1'), 'i', padded) }}) as masks
from blocks
