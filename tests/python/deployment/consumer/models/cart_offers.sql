with carts as (  -- noqa: ST03

    select
        rule_id as basket_id,
        explode(antecedent) as item_id
    from {{ ref('basketry', 'basketry__rules') }}

)

select * from ({{ basketry.recommend('carts') }})
