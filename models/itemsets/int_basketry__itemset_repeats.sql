with itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}

),

-- A basket with no customer is its own, and repeats nothing. Spread by customer, the
-- baskets are shuffled in place of the far more numerous itemsets that they hold.
baskets as (

    select /*+ repartition({{ basketry.partitions_for('frequent_pairs') }}, customer_id) */ *
    from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized and customer_id is not null

),

habits as (

    select
        itemset_code,
        customer_id,
        count(*) as basket_count
    from ({{ basketry.baskets_holding('itemsets', 'baskets') }}) as holdings
    group by itemset_code, customer_id

)

select
    itemset_code,
    cast(sum(basket_count - 1) as bigint) as repeat_count,
    {{ basketry.repeat_pairs() }} as repeat_pairs
from habits
group by itemset_code
