{{ config(materialized='ephemeral') }}
{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set wide = 500 %}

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

pairs as (

    select
        basket_number,
        weight,
        witness,
        item_code,
        {{ sql.explode('item_codes') }} as other_code
    from lines
    where item_count <= {{ wide }}

),

-- A wide basket has far more pairs than its items have companions, so there the companions are looked up.
claims as (

    select /*+ broadcast(companions) */
        pairs.*,
        companions.claim
    from pairs
    inner join {{ sql.lookup('companions') }} as companions
        on pairs.item_code = companions.item_code and pairs.other_code = companions.other_code

    {%- if basketry.workload().largest_basket > wide %}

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
    where lines.item_count > {{ wide }} and others.item_count > {{ wide }}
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

-- A witness stands for a customer. Telling one from several needs no distinct count.
select
    item_code,
    other_code,
    count(*) as basket_count,
    cast(sum(cast(floor(weight * share) as bigint)) as bigint) as credit
from shares
group by item_code, other_code
{%- if settings.customer_id and settings.min_count > 1 %}
having {{ 'min(witness) != max(witness)' if settings.min_count == 2 else 'count(distinct witness) >= ' ~ settings.min_count }}
{%- endif %}
