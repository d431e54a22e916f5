{%- set settings, sql = basketry.settings(), basketry.dialect() %}

with companions as (

    select * from {{ basketry.input('int_basketry__companions') }}

),

baskets as (

    select /*+ repartition({{ basketry.partitions_for_scorer() }}, basket_number) */
        *,
        if(customer_id is null, {{ sql.hash('basket_number') }}, {{ sql.hash('customer_id') }}) as witness
    from {{ ref('int_basketry__scorer_baskets') }}
    where item_count > 1

),

lines as (

    select
        *,
        {{ sql.explode('item_codes') }} as item_code
    from baskets

),

claimants as (

    select distinct item_code from companions

),

pairs as (

    select /*+ broadcast(claimants) */
        lines.basket_number,
        lines.weight,
        lines.witness,
        lines.item_code,
        {{ sql.explode('lines.item_codes') }} as other_code
    from lines
    inner join {{ sql.lookup('claimants') }} as claimants on lines.item_code = claimants.item_code

),

claims as (

    select /*+ broadcast(companions) */
        pairs.*,
        companions.claim
    from pairs
    inner join {{ sql.lookup('companions') }} as companions
        on pairs.item_code = companions.item_code and pairs.other_code = companions.other_code

),

-- Each sale is shared out among the other items of its basket, in proportion to their claims. Five
-- items that always go together then count as one piece of evidence in a cart, not as five.
shares as (

    select
        *,
        claim / total as share
    from ({{ basketry.with_total('claims', 'claim', 'basket_number, other_code') }}) as totalled

)

-- A witness stands for a customer. Telling one from several needs no distinct count.
select
    item_code,
    other_code,
    count(*) as basket_count,
    cast(sum(cast(floor(weight * share) as bigint)) as bigint) as credit
from shares
group by item_code, other_code
{%- if settings.customer_id and settings.min_count == 2 %}
having min(witness) != max(witness)
{%- elif settings.customer_id and settings.min_count > 2 %}
having count(distinct witness) >= {{ settings.min_count }}
{%- endif %}
