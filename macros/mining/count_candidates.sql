{#-
  One Apriori pass: the frequent itemsets that are 1 to `depth` items longer than `length`.

  Frequent itemsets that differ only in their last member are siblings. A candidate is their shared
  prefix plus two or more of them, so whatever was infrequent is never extended. Its count is the
  number of bits that its members' masks share, over all blocks of its anchor.

  Members are columns, not an array, so that counting needs no lambda and Spark compiles it into one
  loop. A candidate shorter than the longest is padded with member 0, whose mask has every bit set.
  Everything stays within its anchor's partition, so no candidate is ever shuffled.
-#}
{% macro count_candidates(frequent, length, depth, partitions) %}
  {% set sql = basketry.dialect() %}
  {% set carried = 'anchor_code, scope_code, budget, threshold, block_count' %}
  {% set members = basketry.numbered('member_', range(length + depth - 1)) %}
  {% set slots = basketry.numbered('slot_', range(length + depth - 1)) %}
  {% set prefix = members[:length - 2] %}

  with picked_0 as (
    select
      {{ carried }},
      {%- for member in prefix %}
      {{ sql.at('members', loop.index0) }} as {{ member }},
      {%- endfor %}
      array_append({{ sql.sorted('array_agg(' ~ sql.at('members', length - 2) ~ ')') }}, cast(0 as bigint)) as siblings_0,
      cast(-1 as int) as position_0  {#- Spark 3.5 misplaces a bare integer under GROUP BY ALL. #}
    from (select /*+ repartition({{ partitions }}, anchor_code) */ * from ({{ frequent }}) as counted) as frequent
    where length = {{ length }}
    group by all
    having count(*) > 1
  ),

  {#- Each pick takes one of the siblings after the last pick. The closing 0 can be taken again. #}
  {% for member in members[length - 2:] %}
  {%- set siblings, position = 'siblings_' ~ loop.index0, 'position_' ~ loop.index0 %}
  {%- set next_position = 'least(' ~ position ~ ' + 1, ' ~ sql.size(siblings) ~ ' - 1)' %}
  remaining_{{ loop.index }} as (
    select
      {{ ([carried] + members[:length - 2 + loop.index0]) | join(', ') }},
      {{ sql.slice(siblings, next_position, sql.size(siblings)) }} as siblings_{{ loop.index }}
    from picked_{{ loop.index0 }}
  ),

  picked_{{ loop.index }} as (
    select *, {{ sql.explode_numbered('siblings_' ~ loop.index, 'position_' ~ loop.index, member) }}
    from remaining_{{ loop.index }}
  ),
  {% endfor %}

  candidates as (
    select
      {{ carried }},
      {%- for member in members %}
      {{ member }},
      {{ basketry.high_half(member) }} as {{ slots[loop.index0] }}{{ ',' if not loop.last }}
      {%- endfor %}
    from picked_{{ depth + 1 }}
    where {{ members[length - 1] }} != 0
  ),

  blocks as (
    select /*+ shuffle_hash(candidates) */
      {{ carried }}, {{ members | join(', ') }}, {{ basketry.mask_of(slots) }} as mask
    from (
      select /*+ repartition({{ partitions }}, anchor_code) */ *
      from {{ sql.shared_out(basketry.input('int_basketry__bitmaps'), 'anchor_code, block_number') }} as stored
    ) as bitmaps
    inner join {{ sql.lookup('candidates') }} as candidates using (anchor_code)
  ),

  counted as (
    select {{ carried }}, {{ members | join(', ') }}, cast(sum(bit_count(mask)) as bigint) as basket_count
    from {{ sql.computed('blocks') }} as blocks
    where mask != 0
    group by all
  )

  {% set member_count = 'if(' ~ members | join(' = 0, 0, 1) + if(') ~ ' = 0, 0, 1)' %}
  select
    scope_code,
    budget,
    threshold as min_count,
    anchor_code,
    block_count,
    {{ sql.slice(sql.array(members | join(', ')), 0, member_count) }} as members,
    1 + {{ member_count }} as length,
    basket_count
  from counted
  where basket_count >= threshold
{% endmacro %}
