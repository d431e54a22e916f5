{%- set settings, sql = basketry.settings(), basketry.dialect() %}

with carts as (

    select * from {{ basketry.input('int_basketry__test_carts') }}
    where not is_hidden

),

hidden as (

    select * from {{ basketry.input('int_basketry__test_carts') }}
    where is_hidden

),

scorer_lists as (

    {{ basketry.rank_items(
        'carts', basketry.input('int_basketry__neighbours'), basketry.partitions_for_scorer(), is_training=true
    ) }}

),

lists as (

    select
        'basketry' as method,
        basket_id,
        item_code,
        rank
    from scorer_lists

    union all

    select
        method,
        basket_id,
        item_code,
        rank
    from {{ ref('int_basketry__baseline_lists') }}
    where rank <= {{ settings.top_n }}

),

hits as (

    select
        lists.method,
        count(hidden.basket_id) as hit_count,
        -- Summed as decimals, which do not depend on row order.
        sum(if(hidden.basket_id is null, 0, cast(1 / log2(lists.rank + 1) as decimal(16, 15)))) as gain,
        sum(if(hidden.basket_id is null, 0, cast(1 / lists.rank as decimal(16, 15)))) as reciprocal_rank,
        count(distinct lists.item_code) as offered_items
    from lists
    left join hidden on lists.basket_id = hidden.basket_id and lists.item_code = hidden.item_code
    group by lists.method

),

methods as (

    select
        *,
        {{ sql.explode(sql.array("'basketry', 'best_sellers', 'best_confidence', 'best_lift'")) }} as method
    from {{ basketry.input('int_basketry__scopes') }}
    where segment = '(all)' and level = 'item'

),

tested as (

    select count(*) as test_baskets from hidden

)

select
    methods.segment,
    methods.level,
    methods.scope_id,
    methods.build_id,
    methods.method,
    {{ settings.top_n }} as k,
    tested.test_baskets,
    hits.hit_count / nullif(tested.test_baskets, 0) as hit_rate,
    cast(hits.gain as double) / nullif(tested.test_baskets, 0) as ndcg,
    cast(hits.reciprocal_rank as double) / nullif(tested.test_baskets, 0) as mrr,
    hits.offered_items / nullif(methods.item_count, 0) as catalog_coverage
from methods
cross join tested
left join hits on methods.method = hits.method
