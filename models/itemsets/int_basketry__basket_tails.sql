{{ config(materialized='ephemeral') }}
{%- set sql = basketry.dialect() %}

with baskets as (

    select * from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized

),

anchored as (

    select
        *,
        {{ sql.explode_numbered('item_codes', 'position', 'anchor_code') }}
    from baskets

)

-- An itemset is counted once, under its lowest code: its anchor. Codes rise with popularity, so
-- the items after a frequent anchor need no filter of their own, and an item that is in every
-- basket has nothing after it.
select
    basket_number,
    band,
    anchor_code,
    {{ sql.slice('item_codes', 'position + 1', 'item_count') }} as later_codes
from anchored
where position < item_count - 1
