{{ config(materialized='ephemeral') }}
{%- set sql = basketry.dialect() %}

with steps as (

    select * from {{ basketry.input('int_basketry__visits') }}
    where days_to_next is not null

),

directions as (

    select
        *,
        {{ sql.explode(sql.array('true, false')) }} as is_forward
    from steps

)

-- As within a basket, two items are counted under the lower code, their anchor. Both directions then
-- fall in one group, and a rare item brings no pairs once its own row is filtered out.
-- Each reader drops the other codes that are below the anchor, after it has chosen its anchors.
select
    scope_code,
    customer_id,
    next_band,
    days_to_next,
    is_forward,
    if(is_forward, next_item_codes, item_codes) as other_codes,
    {{ sql.explode('if(is_forward, item_codes, next_item_codes)') }} as anchor_code
from directions
