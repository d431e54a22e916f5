-- The scope is part of the code, so the mining needs to know nothing of segments and levels.
-- Rare items get the low codes. Line counts stand in for basket counts here: they cost less, and
-- the order only affects speed.
with items as (

    select
        {{ basketry.scope_keys() }},
        match_id,
        count(*) as line_count
    from {{ ref('int_basketry__scope_lines') }}
    where left_out is null
    group by 1, 2, 3

)

select /*+ coalesce(1) */
    segment,
    level,
    match_id,
    row_number() over (order by segment, level, line_count, match_id) as item_code,
    '{{ invocation_id }}' as build_id
from items
