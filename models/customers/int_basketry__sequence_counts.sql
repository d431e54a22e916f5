{%- set settings, sql = basketry.settings(), basketry.dialect() %}

with items as (

    select * from {{ basketry.input('int_basketry__item_counts') }}

),

scopes as (

    select * from {{ basketry.input('int_basketry__scopes') }}

),

frequent_items as (

    select /*+ broadcast(scopes) */
        items.item_code,
        scopes.scope_code,
        scopes.min_count
    from items
    inner join scopes on items.scope_code = scopes.scope_code
    where items.basket_count >= scopes.min_count

),

tails as (

    select /*+ broadcast(frequent_items), repartition({{ basketry.partitions_for('frequent_pairs') }}, anchor_code) */
        tails.anchor_code,
        nullif(tails.is_forward, false) as forward,
        tails.other_codes
    from {{ ref('int_basketry__visit_tails') }} as tails
    inner join frequent_items on tails.anchor_code = frequent_items.item_code
    {{ sql.sorted_by('anchor_code') }}

),

occurrences as (

    select
        anchor_code,
        forward,
        {{ sql.explode('other_codes') }} as other_code
    from tails

),

pairs as (

    select
        anchor_code,
        other_code,
        count(forward) as forward_count,
        count(*) - count(forward) as backward_count
    from occurrences
    where other_code >= anchor_code
    group by anchor_code, other_code
    having count(*) >= {{ settings.min_count }}

),

-- Chosen by the sum of both directions, which says nothing of the direction. The sign test is then
-- fair if alpha is spread over these rows, and not only over those that are frequent.
compared as (

    select /*+ broadcast(frequent_items) */
        frequent_items.scope_code,
        frequent_items.min_count,
        pairs.*,
        {{ sql.explode(sql.array('true, false')) }} as is_forward
    from pairs
    inner join frequent_items on pairs.other_code = frequent_items.item_code
    where pairs.forward_count + pairs.backward_count >= frequent_items.min_count

)

select
    scope_code,
    {{ basketry.sequence_code() }} as sequence_code,
    anchor_code,
    is_forward,
    if(is_forward, anchor_code, other_code) as item_code,
    if(is_forward, other_code, anchor_code) as next_item_code,
    if(is_forward, forward_count, backward_count) as basket_count,
    if(is_forward, backward_count, forward_count) as reverse_count,
    if(is_forward, forward_count, backward_count) >= min_count as is_frequent
from compared
where is_forward or anchor_code != other_code
