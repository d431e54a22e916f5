select
    basket_id,
    item_id
from {{ source('till', 'lines') }}
