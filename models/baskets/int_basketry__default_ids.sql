with lines as (

    select * from {{ ref('int_basketry__scope_lines') }}
    where segment = '(all)' and level_number = 0 and is_in_basket

),

customers as (

    select
        customer_id,
        count(distinct basket_id) as basket_count
    from lines
    group by customer_id

),

totals as (

    select
        sum(basket_count) as all_baskets,
        sum(if(customer_id is null, 0, basket_count)) as named_baskets,
        count(customer_id) as customer_count
    from customers

),

outsized as (

    select
        customers.*,
        totals.all_baskets - customers.basket_count as other_baskets
    from customers
    cross join totals
    where
        customers.customer_id is not null
        and customers.basket_count >= 100
        and 20 * customers.basket_count > totals.all_baskets
        and totals.customer_count > 1
        and customers.basket_count * (totals.customer_count - 1) >= 20 * (totals.named_baskets - customers.basket_count)

),

purchases as (

    select /*+ broadcast(outsized) */
        outsized.customer_id,
        max(outsized.basket_count) as basket_count,
        max(outsized.other_baskets) as other_baskets,
        count(*) as own_lines,
        sum(count(*)) over (partition by lines.spelling) - count(*) as other_lines
    from lines
    left join outsized on lines.customer_id = outsized.customer_id
    group by outsized.customer_id, lines.spelling

)

-- A till's default id stands for many people, so it buys what everyone buys. A regular has favourites.
select
    customer_id,
    max(basket_count) as basket_count
from purchases
where customer_id is not null
group by customer_id
having not bool_or(own_lines / basket_count > greatest(0.15e0, 3 * other_lines / nullif(other_baskets, 0)))
