{{ config(materialized='ephemeral') }}
{%- set settings, sql = basketry.settings(), basketry.dialect() %}

-- The evaluation needs a second scorer, fitted on training baskets alone. Its items get negative
-- codes, so the same statements fit both and neither can see the other's baskets.
with baskets as (

    select
        basket_number,
        customer_id,
        item_codes,
        item_count,
        false as is_training
    from {{ ref('int_basketry__whole_baskets') }}

    {%- if settings.evaluate %}

    union all

    select
        basket_number,
        customer_id,
        {{ sql.each('item_codes', 'code', '-code') }} as item_codes,
        item_count,
        true as is_training
    from {{ basketry.input('int_basketry__holdout') }}
    where not is_test
    {%- endif %}

)

-- Weights are whole billionths, so that sums, and with them ranks, never depend on row order.
-- A witness stands for the customer, or for the basket if it has none.
select
    basket_number,
    item_codes,
    item_count,
    is_training,
    cast(floor(1e9 / sqrt(greatest(item_count, 1))) as bigint) as weight,
    if(customer_id is null, {{ sql.hash('basket_number') }}, {{ sql.hash('customer_id') }}) as witness
from baskets
