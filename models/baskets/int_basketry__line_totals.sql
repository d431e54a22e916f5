{{ config(materialized='ephemeral') }}
{%- set settings = basketry.settings() %}

with tallies as (

    select * from {{ basketry.input('int_basketry__item_codes') }}

),

fates as (

    select
        scope_code,
        coalesce(left_out, 'used') as fate,
        line_count,
        {{ 'amount' if settings.amount else 'null' }} as amount,
        {{ 'lines_without_time' if settings.ordered_at else 0 }} as lines_without_time,
        {{ 'if(left_out is null, lines_without_amount, 0)' if settings.amount else 0 }} as lines_without_amount,
        0 as oversized_baskets
    from tallies

    {%- if settings.max_basket_size %}
    {%- for fate, direction in [('used', -1), ('in_oversized_baskets', 1)] %}

    union all

    -- The lines of oversized baskets move out of those used.
    select
        scope_code,
        '{{ fate }}' as fate,
        {{ direction }} * line_count as line_count,
        {{ direction ~ ' * amount' if settings.amount else 'null' }} as amount,
        0 as lines_without_time,
        0 as lines_without_amount,
        {{ [direction, 0] | max }} as oversized_baskets
    from {{ basketry.input('int_basketry__baskets') }}
    where is_oversized
    {%- endfor %}
    {%- endif %}

)

select
    scope_code,
    cast(sum(line_count) as bigint) as lines_read,
    {%- for fate in ['used'] + basketry.left_out_reasons() | list %}
    cast(sum(if(fate = '{{ fate }}', line_count, 0)) as bigint) as lines_{{ fate }},
    {%- set amount = "coalesce(sum(if(fate = '" ~ fate ~ "', amount, null)), 0)" %}
    cast({{ amount if settings.amount else 'null' }} as decimal(38, 6)) as amount_{{ fate }},
    {%- endfor %}
    cast(sum(oversized_baskets) as bigint) as oversized_baskets,
    cast({{ 'sum(lines_without_time)' if settings.ordered_at else 'null' }} as bigint) as lines_without_time,
    cast({{ 'sum(lines_without_amount)' if settings.amount else 'null' }} as bigint) as lines_without_amount
from fates
group by scope_code
