{%- set sql = basketry.dialect() %}
{%- set longest = basketry.longest_itemset() %}
{%- set slots = [] %}
{%- for position in range(longest - 2) %}
    {%- do slots.append('slot_' ~ position) %}
{%- endfor %}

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

blocks as (

    select /*+ shuffle_hash(itemsets) */
        itemsets.itemset_code,
        bitmaps.bands,
        {{ basketry.mask_of(slots) }} as mask
    from bitmaps
    inner join {{ sql.lookup('itemsets') }} as itemsets on bitmaps.anchor_code = itemsets.anchor_code

),

banded as (

    select
        itemset_code,
        mask,
        {{ sql.explode('bands') }} as sized
    from blocks
    where mask != 0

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
    count(*) as basket_count
from occurrences
group by item_code, band

union all

select
    itemset_code,
    sized.band,
    cast(sum(bit_count(mask & sized.mask)) as bigint) as basket_count
from banded
where (mask & sized.mask) != 0
group by itemset_code, sized.band
