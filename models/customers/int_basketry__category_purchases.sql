{%- set settings, sql = basketry.settings(), basketry.dialect() %}

with baskets as (

    select /*+ repartition({{ basketry.partitions_for('line_count') }}, customer_id) */ *
    from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized and customer_id is not null

),

items as (

    select
        item_code,
        min(item_code) over (partition by {{ basketry.match_id('category', settings) }}) as category_code
    from {{ basketry.input('int_basketry__item_counts') }}
    where segment = '(all)' and level = 'item' and category is not null

),

occurrences as (

    select
        customer_id,
        basket_number,
        {{ sql.explode('item_codes') }} as item_code
    from baskets

),

purchases as (

    select /*+ broadcast(items) */
        occurrences.customer_id,
        items.category_code,
        items.item_code,
        min(occurrences.basket_number) as lowest_basket,
        max(occurrences.basket_number) as highest_basket,
        array_agg(occurrences.basket_number) as basket_numbers
    from occurrences
    inner join items on occurrences.item_code = items.item_code
    group by items.item_code, occurrences.customer_id, items.category_code

)

select
    *,
    count(*) over (partition by category_code, customer_id) as items_in_category
from purchases
