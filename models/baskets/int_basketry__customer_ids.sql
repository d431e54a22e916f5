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

)

-- A till's default id stands for many people, so its baskets are treated like those with no customer.
select
    customers.customer_id,
    customers.basket_count,
    customers.basket_count >= 100
    and 20 * customers.basket_count > totals.all_baskets
    and customers.basket_count * (totals.customer_count - 1) >= 20 * (totals.named_baskets - customers.basket_count)
        as is_shared
from customers
cross join totals
where customers.customer_id is not null
