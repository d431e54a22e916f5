{%- set settings = basketry.settings() %}

with lines as (

    select
        segment,
        level,
        coalesce(left_out, 'used') as fate,
        count(*) as line_count,
        sum(amount) as amount,
        count_if(is_in_basket and ordered_at is null) as lines_without_time,
        count_if(left_out is null and amount is null) as lines_without_amount,
        0 as oversized_baskets
    from {{ ref('int_basketry__scope_lines') }}
    group by segment, level, left_out

    {%- if settings.max_basket_size %}

    union all

    -- The lines of oversized baskets move out of those used.
    select
        segment,
        level,
        fate,
        sum(line_count * direction) as line_count,
        {{ 'sum(amount * direction)' if settings.amount else 'null' }} as amount,
        0 as lines_without_time,
        0 as lines_without_amount,
        count_if(direction = 1) as oversized_baskets
    from {{ ref('int_basketry__baskets') }}
        lateral view explode(map('in_oversized_baskets', 1, 'used', -1)) as fate, direction
    where is_oversized
    group by segment, level, fate
    {%- endif %}

    union all

    select
        segment,
        level,
        'used' as fate,
        0 as line_count,
        null as amount,
        0 as lines_without_time,
        0 as lines_without_amount,
        0 as oversized_baskets
    from {{ ref('int_basketry__scopes') }}

)

select
    segment,
    level,
    sum(line_count) as lines_read,
    {%- for fate in ['used'] + basketry.left_out_reasons() | list %}
    sum(if(fate = '{{ fate }}', line_count, 0)) as lines_{{ fate }},
    {%- set amount = "coalesce(sum(if(fate = '" ~ fate ~ "', amount, null)), 0)" %}
    cast({{ amount if settings.amount else 'null' }} as decimal(38, 6)) as amount_{{ fate }},
    {%- endfor %}
    sum(oversized_baskets) as oversized_baskets,
    bigint({{ 'sum(lines_without_time)' if settings.ordered_at else 'null' }}) as lines_without_time,
    bigint({{ 'sum(lines_without_amount)' if settings.amount else 'null' }}) as lines_without_amount
from lines
group by segment, level
