-- One row per scope. The whole has size_rank 0, and the largest segment 1.
with reliable as (

    select
        scope_id,
        count(*) as rule_count
    from rules
    where is_significant and not is_redundant
    group by scope_id

),

segments as (

    select
        segment,
        row_number() over (order by segment = '(all)' desc, total_baskets desc, segment asc) - 1 as size_rank
    from run_summary
    where level = 'item'

)

select
    summary.scope_id,
    summary.segment,
    summary.level,
    segments.size_rank,
    summary.total_baskets as baskets,
    summary.item_count as items,
    summary.customer_count as customers,
    cast(summary.revenue as double) as revenue,
    summary.bundle_count as bundles,
    summary.rule_count as rules,
    summary.min_count,
    summary.reached_max_length,
    summary.lines_read,
    summary.lines_used,
    summary.note,
    coalesce(reliable.rule_count, 0) as reliable_rules
from run_summary as summary
inner join segments on summary.segment = segments.segment
left join reliable on summary.scope_id = reliable.scope_id
order by segments.size_rank asc, summary.level = 'item' desc, summary.item_count desc, summary.level asc
