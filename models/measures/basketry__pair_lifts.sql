with pairs as (

    select * from {{ basketry.input('basketry__pair_confidences') }}

)

-- The confidence over the other item's support: how many times as often the two meet as by chance.
select
    *,
    {{ basketry.measure('lift', a='item_basket_count', c='other_basket_count') }} as lift
from pairs
