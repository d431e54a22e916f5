{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set item_codes = basketry.input('int_basketry__item_codes') %}
{%- set first_time = 'min(ordered_at)' if settings.ordered_at else 'cast(null as timestamp)' %}
{%- set first_customer = 'min(customer_id)' if settings.customer_id else 'cast(null as string)' %}
{%- set basket_key = 'basket_id, scope_code' if settings.segment_by or settings.levels else 'basket_id' %}
{%- set partitions = basketry.partitions_of(basketry.line_tally().line_count) %}
{{- basketry.check_values() }}

with lines as (

    select * from {{ ref('int_basketry__scope_lines') }}
    where is_in_basket

),

codes as (

    select distinct
        segment_spelling,
        level_number,
        spelling,
        is_excluded,
        scope_code,
        item_code
    from (select /*+ coalesce(1) */ * from {{ item_codes }}) as tallies
    where line_left_out is null or line_left_out = 'excluded'

),

{%- if settings.customer_id %}

shared as (

    select customer_id from {{ basketry.input('int_basketry__default_ids') }}

),
{%- endif %}

coded_lines as (

    select /*+ broadcast(codes), repartition({{ partitions }}, basket_id) */
        lines.basket_id,
        codes.scope_code,
        codes.item_code,
        lines.amount,
        lines.ordered_at,
        {%- if settings.customer_id %}
        if(shared.customer_id is null, lines.customer_id, null) as customer_id
        {%- else %}
        lines.customer_id
        {%- endif %}
    from lines
    inner join codes
        on
            lines.spelling {{ 'is not distinct from' if settings.levels else '=' }} codes.spelling
            {%- if settings.segment_by %}
            and lines.segment = codes.segment_spelling
            {%- endif %}
            {%- if settings.levels %}
            and lines.level_number = codes.level_number
            and lines.is_excluded = codes.is_excluded
            {%- endif %}
    {%- if settings.customer_id %}
    left join shared on lines.customer_id = shared.customer_id
    {%- endif %}
    {{ sql.clustered_by('basket_id, scope_code, item_code' if settings.amount else basket_key, 'item_code') }}

),

{% if settings.amount -%}
basket_items as (

    select
        basket_id,
        scope_code,
        item_code,
        count(item_code) as line_count,
        cast(coalesce(sum(amount), 0) as decimal(28, 6)) as amount,
        {{ first_time }} as ordered_at,
        {{ first_customer }} as customer_id
    from coded_lines
    group by basket_id, scope_code, item_code

),

{% endif %}
gathered as (

    select
        basket_id,
        min(scope_code) as scope_code,
        {%- if settings.amount %}
        {{ sql.sorted('array_agg(' ~ sql.struct('item_code, amount') ~ ') filter (where item_code is not null)') }}
            as items,
        sum(line_count) as line_count,
        sum(if(item_code is null, 0, amount)) as amount,
        sum(amount) as whole_amount,
        {%- else %}
        {{ sql.sorted('array_agg(item_code)') }} as line_codes,
        count(item_code) as line_count,
        {%- endif %}
        {{ first_time }} as ordered_at,
        {{ first_customer }} as customer_id
    from {{ 'basket_items' if settings.amount else 'coded_lines' }}
    group by {{ basket_key }}

),

listed as (

    select
        *,
        {{ sql.field('items', 'item_code') if settings.amount else sql.distinct_values('line_codes') }} as item_codes
    from gathered

),

sized as (

    select
        *,
        cast(coalesce({{ sql.size('item_codes') }}, 0) as int) as item_count
    from listed

)

select
    scope_code,
    basket_id,
    {{ 'basket_id' if basketry.has_integer_basket_ids() else sql.unique_number() }} as basket_number,
    item_codes,
    {%- if settings.amount %}
    {{ sql.field('items', 'amount') }} as amounts,
    amount,
    whole_amount,
    {%- endif %}
    ordered_at,
    customer_id,
    line_count,
    item_count,
    {{ basketry.band('item_count') }} as band,
    {{ 'item_count > ' ~ settings.max_basket_size if settings.max_basket_size else 'false' }} as is_oversized
from sized
