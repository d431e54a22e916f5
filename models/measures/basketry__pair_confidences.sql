with pairs as (

    select * from {{ basketry.input('basketry__pair_counts') }}

)

-- Of the baskets that hold the item, the share that also hold the other.
select
    *,
    {{ basketry.measure('confidence', a='item_basket_count') }} as confidence
from pairs
