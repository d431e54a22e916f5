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
        band,
        false as is_training
    from {{ ref('int_basketry__whole_baskets') }}

    {%- if settings.evaluate %}

    union all

    select
        basket_number,
        customer_id,
        {{ sql.each('item_codes', 'code', '-code') }} as item_codes,
        item_count,
        band,
        true as is_training
    from {{ basketry.input('int_basketry__holdout') }}
    where not is_test
    {%- endif %}

)

select
    *,
    {{ basketry.basket_weight() }} as weight
from baskets
