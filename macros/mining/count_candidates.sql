{#-
  One Apriori pass: the frequent itemsets that are 1 to `depth` items longer than `length`.

  Frequent itemsets that differ only in their last member are siblings, and a candidate is their
  shared prefix plus two or more of them: whatever was infrequent is never extended. Candidates are
  not stored. Each family meets its anchor's bitmaps, picks a sibling at a time, and abandons a
  block as soon as no basket in it is left. All of it is keyed by anchor, so nothing is shuffled
  after the join, and it uses no lambda, so the loops compile into one function.

  Member 0 means "pick no more": its mask has every bit set.
-#}
{% macro count_candidates(itemsets, length, depth, settings) %}
  {% set shared = 'anchor_code, scope_code, budget, threshold, block_count' %}
  {% set members = [] %}
  {% for position in range(length - 2) %}
    {% do members.append('member_' ~ position) %}
  {% endfor %}

  with frequent as (
    select * from ({{ basketry.still_frequent(itemsets, settings) }})
    where length = {{ length }}
    distribute by anchor_code
  ),

  families as (
    select
      {{ shared }},
      {%- for member in members %}
      members[{{ loop.index0 }}] as {{ member }},
      {%- endfor %}
      array_append(sort_array(collect_list(members[{{ length - 2 }}]), false), 0L) as siblings
    from frequent
    group by all
    having count(*) > 1
  ),

  picked_0 as (
    select /*+ shuffle_hash(families) */
      {{ ([shared] + members) | join(', ') }},
      siblings,
      masks,
      -1L{% for member in members %} & {{ basketry.member_mask(member) }}{% endfor %} as mask
    from {{ ref('int_basketry__bitmaps') }}
    inner join families using (anchor_code)
  ),

  {% for pick in range(1, depth + 2) %}
  {%- do members.append('pick_' ~ pick) %}
  picked_{{ pick }} as (
    select
      {{ ([shared] + members) | join(', ') }},
      slice(siblings, least(position + 2, size(siblings)), size(siblings)) as siblings,
      masks,
      mask & {{ basketry.member_mask(members[-1]) }} as mask
    from (select * from picked_{{ pick - 1 }} where mask != 0)
      lateral view posexplode(siblings) as position, {{ members[-1] }}
    {%- if pick <= 2 %}
    where {{ members[-1] }} != 0
    {%- endif %}
  ),
  {% endfor %}

  counted as (
    select {{ ([shared] + members) | join(', ') }}, sum(bit_count(mask)) as basket_count
    from picked_{{ depth + 1 }}
    where mask != 0
    group by all
  )

  select
    scope_code,
    budget,
    threshold as min_count,
    anchor_code,
    block_count,
    array_remove(array({{ members | join(', ') }}), 0L) as members,
    sort_array(array_remove(
      array(anchor_code{% for member in members %}, {{ basketry.member_code(member) }}{% endfor %}), 0
    )) as item_codes,
    1{% for member in members %} + int({{ member }} != 0){% endfor %} as length,
    basket_count
  from counted
  where basket_count >= threshold
{% endmacro %}


{#- A member is an item beside the anchor: its slot in the anchor's bitmaps and its code, in one bigint. -#}
{% macro member(slot, item_code) -%}
  shiftleft(bigint({{ slot }}), 32) + {{ item_code }}
{%- endmacro %}


{% macro member_mask(member) -%}
  masks[int(shiftright({{ member }}, 32))]
{%- endmacro %}


{% macro member_code(member) -%}
  int({{ member }} & 2147483647)
{%- endmacro %}
