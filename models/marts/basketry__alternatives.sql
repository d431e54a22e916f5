with purchases as (

    select * from {{ basketry.input('int_basketry__category_purchases') }}

),

category_items as (

    select * from {{ basketry.input('int_basketry__category_items') }}

),

items as (

    select * from {{ basketry.input('basketry__item_supports') }}

),

candidates as (

    select /*+ broadcast(category_items) */
        purchases.*,
        category_items.place
    from purchases
    inner join category_items on purchases.item_code = category_items.item_code
    where category_items.is_candidate

),

-- A customer counts if one of their baskets with the candidate lacks the item. The ends of the two
-- lists of baskets nearly always show that, which spares a search.
shared as (

    select
        purchases.item_code,
        candidates.item_code as alternative_code,
        candidates.place,
        count(*) as shared_customer_count
    from purchases
    inner join candidates
        on purchases.category_code = candidates.category_code and purchases.customer_id = candidates.customer_id
    where
        case
            when purchases.item_code = candidates.item_code then false
            when candidates.lowest_basket < purchases.lowest_basket then true
            when candidates.highest_basket > purchases.highest_basket then true
            else not {{ basketry.contains_all('purchases.basket_numbers', 'candidates.basket_numbers') }}
        end
    group by purchases.item_code, candidates.item_code, candidates.place

),

ranked as (

    select
        *,
        row_number() over (partition by item_code order by shared_customer_count desc, place asc) as rank
    from shared

)

select /*+ broadcast(category_items, item, alternative) */
    item.segment,
    item.level,
    item.scope_id,
    item.build_id,
    item.item_key,
    item.item_id,
    item.item_name,
    item.category,
    cast(ranked.rank as int) as rank,
    alternative.item_key as alternative_item_key,
    alternative.item_id as alternative_item_id,
    alternative.item_name as alternative_item_name,
    ranked.shared_customer_count,
    ranked.shared_customer_count / category_items.customer_count as share,
    category_items.is_exhaustive
from ranked
inner join category_items on ranked.item_code = category_items.item_code
inner join items as item on ranked.item_code = item.item_code
inner join items as alternative on ranked.alternative_code = alternative.item_code
where ranked.rank <= {{ basketry.settings().top_n }}
