{%- set sql = basketry.dialect() %}
{%- set longest, size = basketry.longest_itemset(), basketry.block_size() %}
{%- set slots = basketry.numbered('slot_', range(longest - 2)) %}

with baskets as (

    select * from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized and item_count > 1

),

bitmaps as (

    select * from {{ basketry.input('int_basketry__bitmaps') }}

),

-- A test conditions on itemsets that are shorter than its rule, so the longest need no counts.
itemsets as (

    select
        {%- for slot in slots %}
        coalesce({{ basketry.high_half(sql.at('members', loop.index0)) }}, 0) as {{ slot }},
        {%- endfor %}
        itemset_code,
        anchor_code
    from {{ basketry.input('int_basketry__itemsets') }}
    where length between 2 and {{ longest - 1 }}

),

occurrences as (

    select
        band,
        {{ sql.explode('item_codes') }} as item_code
    from baskets

),

item_bands as (

    select
        item_code,
        band,
        count(*) as basket_count
    from occurrences
    group by item_code, band

),

starts as (

    select
        anchor_code as item_code,
        block_number * {{ size }} + bit_count({{ basketry.mask_of([1]) }} - 1) + 1 as place
    from bitmaps
    where {{ basketry.mask_of([1]) }} != 0

),

-- An anchor's baskets are numbered in order of size, so those of a band are one run of places.
runs as (

    select /*+ broadcast(starts) */
        item_bands.*,
        starts.place - item_bands.basket_count + cast(sum(item_bands.basket_count) over (
            partition by item_bands.item_code order by item_bands.band
        ) as bigint) as first_place
    from item_bands
    inner join starts on item_bands.item_code = starts.item_code

),

run_blocks as (

    select
        *,
        {{ sql.explode(sql.sequence(sql.div('first_place', size), sql.div('first_place + basket_count - 1', size))) }}
            as block_number
    from runs

),

band_masks as (

    select
        item_code as anchor_code,
        block_number,
        band,
        {{ basketry.run_of_bits('first_place - block_number * ' ~ size, 'basket_count') }} as mask
    from run_blocks

),

blocks as (

    select
        itemsets.itemset_code,
        bitmaps.anchor_code,
        bitmaps.block_number,
        {{ basketry.mask_of(slots) }} as mask
    from {{ sql.shared_out('bitmaps', 'anchor_code, block_number') }} as bitmaps
    inner join {{ sql.lookup('itemsets') }} as itemsets on bitmaps.anchor_code = itemsets.anchor_code

)

select
    cast(-scope_code as bigint) as itemset_code,
    band,
    count(*) as basket_count
from baskets
group by scope_code, band

union all

select
    {{ basketry.pack('item_code') }} as itemset_code,
    band,
    basket_count
from item_bands

union all

select /*+ shuffle_hash(band_masks) */
    blocks.itemset_code,
    band_masks.band,
    cast(sum(bit_count(blocks.mask & band_masks.mask)) as bigint) as basket_count
from {{ sql.computed('blocks') }} as blocks
inner join {{ sql.lookup('band_masks') }} as band_masks
    on blocks.anchor_code = band_masks.anchor_code and blocks.block_number = band_masks.block_number
where blocks.mask != 0 and (blocks.mask & band_masks.mask) != 0
group by blocks.itemset_code, band_masks.band
