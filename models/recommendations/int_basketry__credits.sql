{%- set settings, sql = basketry.settings(), basketry.dialect() %}

-- A pair is looked up once, in the order in which baskets hold it, and finds the claims of both its items.
with companions as (

    select
        *,
        if(abs(item_code) < abs(other_code), item_code, other_code) as anchor_code,
        if(abs(item_code) < abs(other_code), other_code, item_code) as later_code
    from {{ basketry.input('int_basketry__companions') }}

),

baskets as (

    select /*+ repartition({{ basketry.partitions_for_scorer() }}, basket_number) */
        *,
        if(customer_id is null, {{ sql.hash('basket_number') }}, {{ sql.hash('customer_id') }}) as witness
    from {{ ref('int_basketry__scorer_baskets') }}

),

anchors as (

    select distinct anchor_code as item_code from companions

),

pairs as (

    select
        basket_number,
        weight,
        witness,
        anchor_code,
        {{ sql.explode('later_codes') }} as later_code
    from ({{ basketry.basket_tails('baskets', 'anchors') }}) as tails

),

claims as (

    select /*+ broadcast(companions) */
        pairs.basket_number,
        pairs.weight,
        pairs.witness,
        companions.item_code,
        companions.other_code,
        companions.claim
    from pairs
    inner join {{ sql.lookup('companions') }} as companions
        on pairs.anchor_code = companions.anchor_code and pairs.later_code = companions.later_code

),

-- Each sale is shared out among the other items of its basket, in proportion to their claims. Five
-- items that always go together then count as one piece of evidence in a cart, not as five.
shares as (

    select
        *,
        claim / cast(sum(claim) over (partition by basket_number, other_code) as bigint) as share
    from claims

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
