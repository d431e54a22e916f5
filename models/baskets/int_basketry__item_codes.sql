{%- set settings = basketry.settings() %}
{%- set names = ['segment', 'category'] if settings.levels else ['segment'] %}
{%- set voted = names if settings.ignore_case else [] %}
{%- set has_variants = settings.ignore_case or settings.item_name or settings.levels %}

with lines as (

    select * from {{ ref('int_basketry__scope_lines') }}

),

stamp as (

    select build_id from {{ basketry.input('stg_basketry__lines') }} limit 1  -- noqa: AM09

),

-- The one pass over the lines that names, categories, returns and the summary's totals all come from.
tallies as (

    select
        segment as segment_spelling,
        level_number,
        level,
        spelling,
        {{ 'item_name,' if settings.item_name }}
        {{ 'category as category_spelling,' if settings.levels }}
        is_excluded,
        left_out as line_left_out,
        {%- if settings.quantity or settings.amount or settings.ordered_at %}
        sum(amount) as amount,
        sum(abs(amount)) as absolute_amount,
        count(case when is_in_basket and ordered_at is null then 1 end) as lines_without_time,
        count(*) - count(amount) as lines_without_amount,
        min(unreadable) as unreadable,
        {%- endif %}
        count(*) as line_count
    from lines
    group by all

),

matched as (

    select /*+ coalesce(1) */
        *,
        {{ basketry.match_id('segment_spelling', settings) }} as match_segment,
        {{ basketry.match_id('cast(spelling as string)', settings) }} as match_id,
        {%- for column in voted %}
        sum(line_count) over (partition by segment_spelling, level_number, {{ column }}_spelling) as {{ column }}_lines,
        {%- endfor %}
        coalesce(line_left_out, case when spelling is null then 'without_level' end) as left_out
    from tallies

),

-- Where case is ignored, a segment or category takes the spelling of most of its lines.
scoped as (

    select
        *,
        {%- for column in names %}
        {%- if column in voted %}
        first_value({{ column }}_spelling) over (
            partition by match_segment, level_number, {{ basketry.match_id(column ~ '_spelling', settings) }}
            order by {{ column }}_lines desc, {{ column }}_spelling asc
        ) as {{ column }},
        {%- else %}
        {{ column }}_spelling as {{ column }},
        {%- endif %}
        {%- endfor %}
        cast({{ 'dense_rank() over (order by match_segment, level_number)' if settings.segment_by
            else 'level_number + 1' }} as int) as scope_code,
        {{ 'sum(line_count) over (partition by match_segment, level_number, match_id, left_out)' if has_variants
            else 'line_count' }} as item_lines
    from matched

)

-- Each scope has codes of its own, so the mining needs to know nothing of segments and levels. Rare
-- items get the low codes. Lines stand in for baskets here: they cost less, and the order only affects speed.
select
    *,
    (select stamp.build_id from stamp) as build_id,
    case
        when left_out is null
            then cast(dense_rank() over (order by left_out nulls first, scope_code, item_lines, match_id) as int)
    end as item_code
from scoped
