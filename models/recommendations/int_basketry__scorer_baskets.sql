{{ config(materialized='ephemeral') }}

-- The evaluation needs a second scorer, fitted on training baskets alone. Its items get negative
-- codes, so the same statements fit both and neither can see the other's baskets.
with baskets as (

    select
        basket_id,
        item_codes,
        false as is_training
    from {{ ref('int_basketry__baskets') }}
    where segment = '(all)' and level = 'item' and not is_oversized

    {%- if basketry.settings().evaluate %}

    union all

    select
        basket_id,
        transform(item_codes, code -> -code) as item_codes,
        true as is_training
    from {{ ref('int_basketry__holdout') }}
    where not is_test
    {%- endif %}

)

-- Weights are whole billionths, so that sums, and with them ranks, never depend on row order.
select
    *,
    bigint(1e9 / sqrt(greatest(size(item_codes), 1))) as weight
from baskets
