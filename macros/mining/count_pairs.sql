{#-
  One row per basket of several items and anchor in it, with the items after the anchor. An itemset is
  counted once, under its lowest code: its anchor. Codes rise with popularity, so the items after a
  frequent anchor need no filter of their own, and an item that is in every basket has nothing after it.

  `anchors` has `item_code`.
-#}
{% macro basket_tails(baskets, anchors) -%}
  {%- set sql = basketry.dialect() -%}
  select /*+ broadcast(anchors) */
    anchored.*,
    {{ sql.slice('item_codes', 'position + 1', 'item_count') }} as later_codes
  from (select *, {{ sql.explode_numbered('item_codes', 'position', 'anchor_code') }} from {{ baskets }}) as anchored
  inner join {{ sql.lookup('(select item_code from ' ~ anchors ~ ')') }} as anchors
    on anchored.anchor_code = anchors.item_code
  where item_count > 1
{%- endmacro %}


{#-
  The pairs that are in `min_count` baskets, with their weight for the scorer if asked. Shuffling the
  tails moves far less than shuffling the pairs, most of which occur only once, and keeps each
  anchor's counters in the cache. `grid` is the result of pair_grid().
-#}
{% macro count_pairs(baskets, anchors, partitions, is_weighed, grid=none) -%}
  {%- set sql = basketry.dialect() -%}
  select
    {%- for code in ['anchor_code', 'item_code'] %}
    cast({{ grid[code] if grid else code }} as int) as {{ code }},
    {%- endfor %}
    {%- if is_weighed %}
    cast(sum(weight) as bigint) as weight,
    {%- endif %}
    count(*) as basket_count
  from (
    select anchor_code, row_start, weight, {{ sql.explode('later_codes') }} as item_code
    from (
      select /*+ repartition({{ partitions }}, anchor_code) */
        anchor_code, later_codes, {{ grid.row_start if grid else 0 }} as row_start,
        {{ basketry.basket_weight() if is_weighed else 0 }} as weight
      from ({{ basketry.basket_tails(baskets, anchors) }}) as tails
      where position < item_count - 1
      {{ sql.sorted_by('anchor_code') if not grid }}
    ) as spread
  ) as occurrences
  group by {{ grid.cell if grid else 'anchor_code, item_code' }}
  having count(*) >= {{ basketry.settings().min_count }}
{%- endmacro %}


{#- The pairs of these rows of int_basketry__item_counts that reach their scope's lowest threshold. -#}
{% macro scope_pairs(anchors) -%}
  {%- set baskets = basketry.input('int_basketry__baskets') -%}
  {{- basketry.check_workload(baskets) -}}
  {%- set work, is_weighed = basketry.workload(), basketry.shares_pair_counts() -%}
  {%- set grid = basketry.is_running() and basketry.pair_grid(
    work.first_frequent_code | int, work.last_code | int, work.frequent_pairs | int, cell_bytes=40 if is_weighed else 9
  ) -%}
  select /*+ broadcast(anchors) */
    pairs.*,
    anchors.scope_code,
    anchors.budget,
    anchors.min_count,
    {{ basketry.dialect().div('anchors.basket_count', basketry.block_size()) }} + 1 as block_count
  from ({{ basketry.count_pairs(
    '(select * from ' ~ baskets ~ ' where not is_oversized) as baskets', anchors,
    basketry.partitions_for('frequent_pairs'), is_weighed, grid
  ) }}) as pairs
  inner join {{ anchors }} as anchors on pairs.anchor_code = anchors.item_code
  where pairs.basket_count >= anchors.min_count
{%- endmacro %}
