{{ config(materialized='basketry_view', meta={'grow_with': 'copy_lines'}) }}
{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set source = basketry.named_relation('basketry_source') or (basketry.reads_sample_shop() and ref('sample_shop')) %}
{%- set kinds = basketry.column_kinds(source) %}
{%- set typed_columns = [
    ('quantity', 'double', 'a number'),
    ('amount', 'decimal(20, 6)', 'a number below 10^14'),
    ('ordered_at', 'timestamp', 'a date or a time such as 2026-01-31 17:05:00'),
] | selectattr(0, 'in', settings.items() | selectattr(1) | map('first') | list) | list %}
{%- set reserved = "'^[(]+(all|none)[)]+$'" %}
{{- basketry.check_materialization() }}

-- copy_lines() stores these rows, and adds `build_id`.
with mapped as (

    select
        {%- for column in settings.basket_id %}
        {{ basketry.id_value(column, kinds[column]) }} as basket_part_{{ loop.index }},
        {%- endfor %}
        {%- for level in settings.levels %}
        {{ basketry.id_text(level.column, kinds[level.column]) }} as level_{{ loop.index }},
        {%- endfor %}
        {%- for key in ['item_name', 'customer_id', 'segment_by'] if settings[key] %}
        {{ basketry.id_text(settings[key], kinds[settings[key]]) }} as mapped_{{ key }},
        {%- endfor %}
        {%- for key, type, _ in typed_columns %}
        {{ settings[key] }} as given_{{ key }},
        {{ basketry.read_as(settings[key], kinds[settings[key]], type) }} as read_{{ key }},
        {%- endfor %}
        {{ basketry.id_value(settings.item_id, kinds[settings.item_id]) }} as mapped_item_id
    from {{ source or 'basketry_source_is_not_set' }}
    where {{ 'false' if basketry.is_empty_run() else settings.where or 'true' }}

)

select
    {%- if settings.basket_id | length == 1 %}
    basket_part_1 as basket_id,
    {%- else %}
    {%- set parts = [] %}
    {%- for _ in settings.basket_id %}
        {%- do parts.append('cast(basket_part_' ~ loop.index ~ ' as string)') %}
    {%- endfor %}
    if({{ parts | join(' || ') }} is null, null, {{ sql.json(sql.array(parts | join(', '))) }}) as basket_id,
    {%- endif %}
    {%- for level in settings.levels %}
    level_{{ loop.index }},
    {%- endfor %}
    {%- for key in ['item_name', 'customer_id'] if settings[key] %}
    mapped_{{ key }} as {{ key }},
    {%- endfor %}
    {%- if settings.segment_by %}
    -- A value that reads like one of the two reserved segments gets another pair of brackets.
    case
        when mapped_segment_by is null then '(none)'
        when {{ sql.matches('lower(mapped_segment_by)' if settings.ignore_case else 'mapped_segment_by', reserved) }}
            then '(' || mapped_segment_by || ')'
        else mapped_segment_by
    end as segment,
    {%- endif %}
    {%- for key, _, _ in typed_columns %}
    read_{{ key }} as {{ key }},
    {%- endfor %}
    {%- if typed_columns %}
    case
        {%- for key, _, expected in typed_columns %}
        when read_{{ key }} is null and {{ basketry.id_text('given_' ~ key, kinds[settings[key]]) }} is not null
            then 'basketry_{{ key }} holds "' || cast(given_{{ key }} as string) || '", which is not {{ expected }}'
        {%- endfor %}
    end as unreadable,
    {%- endif %}
    mapped_item_id as item_id
from mapped
