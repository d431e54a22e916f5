{{ config(
    pre_hook="{{ basketry.check_source() }}",
    post_hook="{{ basketry.check_values(this) }}"
) }}
{%- set settings = basketry.settings() %}
{%- set source = basketry.source_relation() %}
{%- set typed_columns = [
    ('quantity', 'double', 'a number'),
    ('amount', 'decimal(20, 6)', 'a number below 10^14'),
    ('ordered_at', 'timestamp', 'a date or a time such as 2026-01-31 17:05:00'),
] %}

-- A table, so that every later step sees the same lines even if the source changes meanwhile.
-- Columns of settings that are off are not written.
with mapped as (

    select
        {%- for column in settings.basket_id %}
        {{ basketry.clean_text(column) }} as basket_part_{{ loop.index }},
        {%- endfor %}
        {%- for level in settings.levels %}
        {{ basketry.clean_text(level.column) }} as level_{{ loop.index }},
        {%- endfor %}
        {%- if settings.item_name %}
        {{ basketry.clean_text(settings.item_name) }} as item_name,
        {%- endif %}
        {%- if settings.segment_by %}
        {{ basketry.clean_text(settings.segment_by) }} as segment,
        {%- endif %}
        {%- for key, _, _ in typed_columns if settings[key] %}
        {{ basketry.clean_text(settings[key]) }} as {{ key }}_text,
        {%- endfor %}
        {{ basketry.clean_text(settings.item_id) }} as item_id
    from {{ source or 'basketry_source_is_not_set' }}
    {%- if settings.where %}
    where {{ settings.where }}
    {%- endif %}

)

select
    {%- if settings.basket_id | length == 1 %}
    basket_part_1 as basket_id,
    {%- else %}
    {%- set parts = 'basket_part_' ~ range(1, settings.basket_id | length + 1) | join(', basket_part_') %}
    if(concat({{ parts }}) is null, null, to_json(array({{ parts }}))) as basket_id,
    {%- endif %}
    {%- for level in settings.levels %}
    level_{{ loop.index }},
    {%- endfor %}
    {%- if settings.item_name %}
    item_name,
    {%- endif %}
    {%- if settings.segment_by %}
    -- A value that reads like one of the two reserved segments gets another pair of brackets.
    coalesce(regexp_replace(segment, '^([(]+(all|none)[)]+)$', '($1)'), '(none)') as segment,
    {%- endif %}
    {%- for key, type, _ in typed_columns if settings[key] %}
    {{ basketry.read_as(key ~ '_text', type) }} as {{ key }},
    {%- endfor %}
    {%- if settings.quantity or settings.amount or settings.ordered_at %}
    case
        {%- for key, type, expected in typed_columns if settings[key] %}
        when {{ basketry.read_as(key ~ '_text', type) }} is null and {{ key }}_text is not null
            then concat('basketry_{{ key }} holds "', {{ key }}_text, '", which is not {{ expected }}')
        {%- endfor %}
    end as unreadable,
    {%- endif %}
    item_id
from mapped
