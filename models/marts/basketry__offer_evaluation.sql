{%- set top_n, sql = basketry.settings().top_n, basketry.dialect() %}

with hidden_visits as (

    select * from {{ ref('int_basketry__histories') }}
    where is_hidden and item_count > 0

),

offers as (

    select * from {{ ref('int_basketry__offers') }}
    where is_training

),

habits as (

    select * from {{ basketry.input('int_basketry__habits') }}
    where is_training

),

items as (

    select * from {{ basketry.input('int_basketry__item_demand') }}
    where is_training

),

methods as (

    select
        *,
        {{ sql.explode(sql.array("'basketry', 'own_favourites', 'best_sellers'")) }} as method
    from {{ basketry.input('int_basketry__scopes') }}
    where segment = '(all)' and level = 'item'

),

best_sellers as (

    select
        hidden_visits.customer_id,
        items.item_code
    from hidden_visits
    inner join items on items.sales_rank <= {{ top_n }}

),

own_or_best as (

    select
        coalesce(habits.customer_id, best_sellers.customer_id) as customer_id,
        coalesce(habits.item_code, best_sellers.item_code) as item_code,
        habits.basket_count
    from habits
    full join best_sellers
        on habits.customer_id = best_sellers.customer_id and habits.item_code = best_sellers.item_code

),

favourites as (

    select /*+ broadcast(items) */
        own_or_best.*,
        row_number() over (
            partition by own_or_best.customer_id order by own_or_best.basket_count desc nulls last, items.sales_rank asc
        ) as rank
    from own_or_best
    inner join items on own_or_best.item_code = items.item_code

),

lists as (

    select
        'basketry' as method,
        customer_id,
        item_code
    from offers

    union all

    select
        'own_favourites' as method,
        customer_id,
        item_code
    from favourites
    where rank <= {{ top_n }}

    union all

    select
        'best_sellers' as method,
        customer_id,
        item_code
    from best_sellers

),

hits as (

    select
        lists.method,
        sum({{ basketry.billionths('1 / hidden_visits.item_count') }}) as billionths_found
    from lists
    inner join hidden_visits on lists.customer_id = hidden_visits.customer_id
    where array_contains(hidden_visits.item_codes, lists.item_code)
    group by lists.method

),

tested as (

    select count(*) as test_customers from hidden_visits

)

select
    methods.segment,
    methods.level,
    methods.scope_id,
    methods.build_id,
    methods.method,
    {{ top_n }} as k,
    tested.test_customers,
    round(coalesce(hits.billionths_found, 0) / 1e9 / nullif(tested.test_customers, 0), 6) as recall
from methods
cross join tested
left join hits on methods.method = hits.method
