{{ config(materialized='ephemeral') }}
{%- set top_n = basketry.settings().top_n %}

with customers as (

    select * from {{ ref('int_basketry__histories') }}
    where visits_ago = 0

),

habits as (

    select * from {{ basketry.input('int_basketry__habits') }}

),

items as (

    select * from {{ basketry.input('int_basketry__item_demand') }}

),

-- A habit only adds to a score, so no other item that is new to a customer could reach their list.
fillers as (

    select * from items
    where demand_rank <= {{ top_n }}

),

candidates as (

    select
        is_training,
        customer_id,
        item_code,
        basket_count,
        last_bought_at,
        habit
    from habits

    union all

    select /*+ broadcast(fillers) */
        customers.is_training,
        customers.customer_id,
        fillers.item_code,
        0 as basket_count,
        null as last_bought_at,
        0 as habit
    from customers
    inner join fillers on customers.is_training = fillers.is_training
    anti join habits
        on
            customers.is_training = habits.is_training
            and customers.customer_id = habits.customer_id
            and fillers.item_code = habits.item_code

),

scored as (

    select /*+ broadcast(items) */
        candidates.*,
        items.basket_count as sales_count,
        items.total_baskets,
        items.demand_rank,
        (candidates.habit / 1e9 + 2 * items.demand) * items.pull as score
    from candidates
    inner join items on candidates.is_training = items.is_training and candidates.item_code = items.item_code

),

ranked as (

    select
        *,
        row_number() over (partition by customer_id, is_training order by score desc, demand_rank asc) as rank
    from scored

)

select
    ranked.*,
    customers.visit_count
from ranked
inner join customers on ranked.customer_id = customers.customer_id and ranked.is_training = customers.is_training
where ranked.rank <= {{ top_n }}
