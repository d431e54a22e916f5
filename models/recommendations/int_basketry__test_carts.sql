{%- set sql = basketry.dialect() %}

with items as (

    select * from {{ basketry.input('int_basketry__item_counts') }}

),

lines as (

    select
        basket_id,
        item_count - 1 as cart_size,
        {{ sql.explode('item_codes') }} as item_code
    from {{ basketry.input('int_basketry__holdout') }}
    where is_test and item_count > 1

)

select /*+ broadcast(items) */
    lines.basket_id,
    lines.cart_size,
    -lines.item_code as item_code,
    row_number() over (partition by lines.basket_id order by md5(lines.basket_id || ':' || items.item_id)) = 1
        as is_hidden
from lines
inner join items on lines.item_code = items.item_code
