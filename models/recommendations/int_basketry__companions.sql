{%- set sql = basketry.dialect() %}

with catalog as (

    select * from {{ basketry.input('int_basketry__catalog') }}

),

-- All pairs are counted, with no threshold, but only each item's strongest few are kept.
item_baskets as (

    select /*+ repartition({{ basketry.partitions_for_scorer() }}, item_code) */
        item_codes,
        weight,
        {{ sql.explode('item_codes') }} as item_code
    from {{ ref('int_basketry__scorer_baskets') }}
    where item_count between 2 and {{ basketry.widest_scored_basket() }}

),

occurrences as (

    select
        item_code,
        weight,
        {{ sql.explode('item_codes') }} as other_code
    from item_baskets

),

pairs as (

    select
        item_code,
        other_code,
        cast(sum(weight) as bigint) as weight
    from occurrences
    where other_code != item_code
    group by item_code, other_code

),

ranked as (

    select /*+ broadcast(other) */
        pairs.*,
        row_number() over (partition by pairs.item_code order by pairs.weight desc, other.sales_rank asc) as place
    from pairs
    inner join catalog as other on pairs.other_code = other.item_code

),

kept as (

    select /*+ broadcast(item) */
        ranked.item_code,
        ranked.other_code,
        ranked.weight / {{ basketry.shrunk('item.weight') }} as share
    from ranked
    inner join catalog as item on ranked.item_code = item.item_code
    where ranked.place <= {{ [50, basketry.settings().top_n] | max }}

)

select
    item_code,
    other_code,
    cast(ceil(1e14 * share * share * share) as bigint) as claim
from kept
