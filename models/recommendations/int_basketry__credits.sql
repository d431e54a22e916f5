{{ config(materialized='ephemeral') }}
{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set is_wide = 'item_count > ' ~ basketry.widest_scored_basket() %}

with companions as (

    select * from {{ basketry.input('int_basketry__companions') }}

),

baskets as (

    select /*+ repartition({{ basketry.partitions_for_scorer() }}, basket_number) */ *
    from {{ ref('int_basketry__scorer_baskets') }}
    where item_count > 1

),

lines as (

    select
        *,
        {{ sql.explode('item_codes') }} as item_code
    from baskets

),

pairs as (

    select
        basket_number,
        weight,
        witness,
        item_code,
        {{ sql.explode('item_codes') }} as other_code
    from lines
    where not {{ is_wide }}

),

-- A wide basket has far more pairs than its items have companions, so there the companions are looked up.
claims as (

    select /*+ broadcast(companions) */
        pairs.*,
        companions.claim
    from pairs
    inner join {{ sql.lookup('companions') }} as companions
        on pairs.item_code = companions.item_code and pairs.other_code = companions.other_code

    {%- if basketry.workload().largest_basket > basketry.widest_scored_basket() %}

    union all

    select
        lines.basket_number,
        lines.weight,
        lines.witness,
        lines.item_code,
        companions.other_code,
        companions.claim
    from lines
    inner join companions on lines.item_code = companions.item_code
    inner join lines as others on lines.basket_number = others.basket_number and companions.other_code = others.item_code
    where lines.{{ is_wide }} and others.{{ is_wide }}
    {%- endif %}

),

-- Each sale is shared out among the other items of its basket, in proportion to their claims. Five
-- items that always go together then count as one piece of evidence in a cart, not as five.
shares as (

    select
        *,
        claim / cast(sum(claim) over (partition by basket_number, other_code) as bigint) as share
    from claims

)

-- Two witnesses tell one customer from several, which is all that a `min_count` of 2 asks.
select
    item_code,
    other_code,
    count(*) as basket_count,
    cast(sum(cast(floor(weight * share) as bigint)) as bigint) as credit,
    min(witness) as first_witness,
    max(witness) as last_witness,
    {%- if not settings.customer_id %}
    count(*)
    {%- elif settings.min_count > 2 %}
    count(distinct witness)
    {%- else %}
    if(min(witness) = max(witness), 1, 2)
    {%- endif %} as witness_count
from shares
group by item_code, other_code
