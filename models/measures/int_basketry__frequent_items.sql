{{ config(materialized='ephemeral') }}

-- The id comes first in the struct, so that a sorted array of items is in id order.
select
    item_code,
    struct(item_id, item_name, match_id, category, item_code) as item
from {{ ref('int_basketry__item_counts') }}
where basket_count >= min_count
