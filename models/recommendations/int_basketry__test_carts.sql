{{ config(enabled=basketry.settings().evaluate) }}

with lines as (

    select
        basket_id,
        size(item_codes) - 1 as cart_size,
        explode(item_codes) as item_code
    from {{ ref('int_basketry__holdout') }}
    where is_test and size(item_codes) > 1

)

select /*+ broadcast(items) */
    lines.basket_id,
    lines.cart_size,
    items.item_id,
    -lines.item_code as item_code,
    row_number() over (partition by lines.basket_id order by md5(concat(lines.basket_id, ':', items.item_id))) = 1
        as is_hidden
from lines
inner join {{ ref('int_basketry__item_counts') }} as items on lines.item_code = items.item_code
