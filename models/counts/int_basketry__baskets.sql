{{ config(post_hook="{{ basketry.check_basket_sizes(this) }}") }}
{%- set settings = basketry.settings() %}

-- Spark sorts to collect a list, and only the first key sorts fast: the basket leads each grouping.
with coded_lines as (

    select /*+ broadcast(codes) */
        lines.segment,
        lines.level,
        lines.basket_id,
        lines.amount,
        lines.ordered_at,
        if(lines.left_out is null, codes.item_code, null) as item_code
    from {{ ref('int_basketry__scope_lines') }} as lines
    left join {{ ref('int_basketry__item_codes') }} as codes
        on
            lines.segment = codes.segment
            and lines.level = codes.level
            and lines.match_id = codes.match_id
    where lines.is_in_basket

),

{%- if settings.amount %}

basket_items as (

    select
        basket_id,
        {{ basketry.scope_keys() }},
        item_code,
        count(*) as line_count,
        coalesce(sum(amount), 0) as amount,
        min(ordered_at) as ordered_at
    from coded_lines
    group by 1, 2, 3, 4

),

baskets as (

    select
        basket_id,
        {{ basketry.scope_keys() }},
        sort_array(collect_list(if(item_code is null, null, struct(item_code, amount)))) as items,
        sum(if(item_code is null, 0, line_count)) as line_count,
        sum(if(item_code is null, 0, amount)) as amount,
        sum(amount) as whole_amount,
        min(ordered_at) as ordered_at
    from basket_items
    group by 1, 2, 3

),

arranged as (

    select
        *,
        items.item_code as item_codes,
        items.amount as amounts
    from baskets

)

{%- else %}

arranged as (

    select
        basket_id,
        {{ basketry.scope_keys() }},
        sort_array(array_distinct(collect_list(item_code))) as item_codes,
        count(item_code) as line_count,
        min(ordered_at) as ordered_at
    from coded_lines
    group by 1, 2, 3

)

{%- endif %}

select
    segment,
    level,
    basket_id,
    item_codes,
    {%- if settings.amount %}
    amounts,
    amount,
    whole_amount,
    {%- endif %}
    {%- if settings.ordered_at %}
    ordered_at,
    {%- endif %}
    line_count,
    size(item_codes) as item_count,
    {{ 'size(item_codes) > ' ~ settings.max_basket_size if settings.max_basket_size else 'false' }} as is_oversized
from arranged
