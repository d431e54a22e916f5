{%- set settings = basketry.settings() %}

with lines as (

    select * from {{ ref('int_basketry__scope_lines') }}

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
        count(*) as line_count,
        sum(amount) as amount,
        sum(abs(amount)) as absolute_amount,
        count(case when is_in_basket and ordered_at is null then 1 end) as lines_without_time,
        count(*) - count(amount) as lines_without_amount
        {%- if settings.quantity or settings.amount or settings.ordered_at %},
        min(unreadable) as unreadable
        {%- endif %}
    from lines
    group by all

),

matched as (

    select /*+ coalesce(1) */
        *,
        {{ basketry.match_id('segment_spelling', settings) }} as match_segment,
        {{ basketry.match_id('cast(spelling as string)', settings) }} as match_id,
        coalesce(line_left_out, case when spelling is null then 'without_level' end) as left_out,
        {%- if settings.levels %}
        sum(line_count) over (partition by segment_spelling, level_number, category_spelling) as category_lines,
        {%- endif %}
        sum(line_count) over (partition by segment_spelling, level_number) as segment_lines
    from tallies

),

scoped as (

    select
        *,
        first_value(segment_spelling) over (
            partition by match_segment, level_number order by segment_lines desc, segment_spelling asc
        ) as segment,
        {%- if settings.levels %}
        first_value(category_spelling) over (
            partition by match_segment, level_number, {{ basketry.match_id('category_spelling', settings) }}
            order by category_lines desc, category_spelling asc
        ) as category,
        {%- endif %}
        cast(dense_rank() over (order by match_segment, level_number) as int) as scope_code,
        sum(line_count) over (partition by match_segment, level_number, match_id, left_out) as item_lines
    from matched

)

-- Each scope has codes of its own, so the mining needs to know nothing of segments and levels. Rare
-- items get the low codes. Lines stand in for baskets here: they cost less, and the order only affects speed.
select
    *,
    case
        when left_out is null
            then cast(dense_rank() over (order by left_out nulls first, scope_code, item_lines, match_id) as int)
    end as item_code
from scoped
