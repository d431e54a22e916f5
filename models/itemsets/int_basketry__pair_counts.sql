{%- set has_popular_pairs = basketry.is_on('popular_pairs') %}

with items as (

    select * from {{ basketry.input('int_basketry__item_counts') }}
    where basket_count >= min_count and {{ basketry.settings().max_length }} != 1

),

{%- if has_popular_pairs %}

popular_pairs as (

    select * from {{ basketry.input('int_basketry__popular_pairs') }}

),

bounds as (

    {{ basketry.raised_thresholds('popular_pairs') }}

),
{%- endif %}

anchors as (

    select
        items.item_code,
        items.scope_code,
        items.budget,
        items.basket_count,
        {{ 'greatest(items.min_count, bounds.min_count)' if has_popular_pairs else 'items.min_count' }} as min_count
    from items
    {%- if has_popular_pairs %}
    left join bounds on items.scope_code = bounds.scope_code
    anti join popular_pairs on items.item_code = popular_pairs.anchor_code
    where items.basket_count >= coalesce(bounds.min_count, 0)
    {%- endif %}

)

select * from ({{ basketry.scope_pairs('anchors') }}) as pairs
{%- if has_popular_pairs %}

union all

select * from popular_pairs
{%- endif %}
