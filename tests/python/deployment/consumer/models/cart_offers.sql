with carts as (  -- noqa: ST03

    select
        1 as basket_id,
        'X' as item_id

)

select * from ({{ basketry.recommend('carts') }})
