{{ config(materialized='ephemeral') }}

-- An itemset is counted once, under its lowest code: its anchor. Codes rise with popularity, so
-- the items after a frequent anchor need no filter of their own, and an item that is in every
-- basket has nothing after it.
select
    anchor_code,
    slice(item_codes, position + 2, item_count) as later_codes
from {{ ref('int_basketry__baskets') }}
    lateral view posexplode(item_codes) as position, anchor_code
where not is_oversized and position < item_count - 1
