{%- set settings = basketry.settings() %}

with counts as (

    select
        item_code,
        count(*) as basket_count,
        cast({{ 'sum(amounts[position])' if settings.amount else 'null' }} as decimal(38, 6)) as revenue
    from {{ ref('int_basketry__baskets') }}
        lateral view posexplode(item_codes) as position, item_code
    where not is_oversized
    group by item_code

)

select /*+ broadcast(labels, scopes) */
    scopes.scope_code,
    scopes.min_count,
    scopes.budget,
    labels.segment,
    labels.level,
    labels.item_code,
    labels.match_id,
    labels.item_id,
    labels.item_name,
    labels.category,
    counts.basket_count,
    counts.revenue
from counts
inner join {{ ref('int_basketry__item_labels') }} as labels on counts.item_code = labels.item_code
inner join {{ ref('int_basketry__scope_sizes') }} as scopes
    on labels.segment = scopes.segment and labels.level = scopes.level
