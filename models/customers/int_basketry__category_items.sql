{%- set comparisons_per_purchase, free_comparisons = 50, 5000000 %}

with purchases as (

    select * from {{ basketry.input('int_basketry__category_purchases') }}

),

labels as (

    select * from {{ basketry.input('int_basketry__item_counts') }}

),

items as (

    select
        item_code,
        category_code,
        count(*) as customer_count,
        sum(items_in_category) as comparison_count
    from purchases
    group by item_code, category_code

),

running as (

    select /*+ broadcast(labels) */
        items.*,
        row_number() over widest_first as place,
        sum(items.comparison_count) over widest_first as comparisons_so_far,
        sum(items.customer_count) over (partition by items.category_code) as category_purchases,
        sum(items.customer_count) over () as all_purchases
    from items
    inner join labels on items.item_code = labels.item_code
    window widest_first as (partition by items.category_code order by items.customer_count desc, labels.item_id asc)

),

-- Comparing all of a customer's items in a category costs the square of their number. So candidates are
-- taken, most widely bought first, only while the cost stays in proportion to the category's purchases.
budgeted as (

    select
        *,
        place <= {{ basketry.settings().top_n + 1 }}
        or comparisons_so_far / category_purchases
        <= greatest({{ comparisons_per_purchase }}, {{ free_comparisons }} / all_purchases) as is_candidate
    from running

)

select
    item_code,
    customer_count,
    place,
    is_candidate,
    bool_and(is_candidate) over (partition by category_code) as is_exhaustive
from budgeted
