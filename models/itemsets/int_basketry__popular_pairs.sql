-- Counted ahead of the others, to show how high `auto` will have to go at least. The items taken make eight
-- times as many pairs as fit the budget. The whole has none here, as the scorer needs all its pairs.
with items as (

    select
        *,
        row_number() over (partition by scope_code order by item_code desc) <= 4 * sqrt(budget) as is_popular
    from {{ basketry.input('int_basketry__item_counts') }}
    where not (segment = '(all)' and level = 'item')

),

anchors as (

    select * from items
    where is_popular and basket_count >= min_count

)

select * from ({{ basketry.scope_pairs('anchors') }}) as pairs
