{%- set settings, sql = basketry.settings(), basketry.dialect() %}

with baskets as (

    select * from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized

),

labels as (

    select * from {{ ref('int_basketry__item_labels') }}

),

scopes as (

    select * from {{ ref('int_basketry__scope_sizes') }}

),

occurrences as (

    select
        *,
        {{ sql.explode_numbered('item_codes', 'position', 'item_code') }}
    from baskets

),

counts as (

    select
        item_code,
        count(*) as basket_count,
        cast(sum(item_count - 1 - position) as bigint) as pair_count,
        cast({{ 'sum(' ~ sql.at('amounts', 'position') ~ ')' if settings.amount else 'null' }} as decimal(38, 6))
            as revenue
    from occurrences
    group by item_code

)

select /*+ broadcast(labels, scopes) */
    scopes.*,
    labels.item_code,
    labels.match_id,
    labels.item_id,
    labels.item_name,
    labels.category,
    counts.basket_count,
    counts.pair_count,
    counts.revenue
from counts
inner join labels on counts.item_code = labels.item_code
inner join scopes on labels.scope_code = scopes.scope_code
