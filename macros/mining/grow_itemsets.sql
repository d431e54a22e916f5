{#-
  The Apriori loop. Each pass first sizes up the candidates, which enforces `max_candidates` before
  the work is done, and ends the loop when there are none. A statement costs as much as millions of
  bitmap operations, so a pass counts several lengths at once when the extra candidates are cheaper.
-#}
{% macro grow_itemsets(itemsets) %}
  {% set settings = basketry.settings() %}
  {% set spare_work = 15000000 %}
  {% set counted = namespace(length=2) %}

  {#- An itemset of 64 items would have 2^64 frequent subsets: the limit is met long before. -#}
  {% for _ in range(64) %}
    {% set reach = [settings.max_length - counted.length, 8] | min if settings.max_length else 8 %}
    {% set plan = run_query(basketry.size_candidates(itemsets, counted.length, reach, settings)).rows[0] %}
    {% set is_done = reach < 1 or not plan.candidates_1 %}

    {#- Under auto a later length may still raise the threshold, and so lower the number of rules. -#}
    {% if (plan.rules or 0) > settings.max_candidates and (is_done or settings.min_support != 'auto') %}
      {% do basketry.refuse_size(plan.rules, 'rules or more', plan.rules_scope, settings) %}
    {% elif is_done %}
      {% break %}
    {% elif plan.candidates_1 > settings.max_candidates %}
      {% set what = 'candidates of length ' ~ (counted.length + 1) %}
      {% do basketry.refuse_size(plan.candidates_1, what, plan.candidates_scope, settings) %}
    {% endif %}

    {% set depths = [1] %}
    {% for depth in range(2, reach + 1) %}
      {% if plan['work_' ~ depth] - plan.work_1 <= spare_work
        and plan['candidates_' ~ (depth - 1)] < plan['candidates_' ~ depth] <= settings.max_candidates %}
        {% do depths.append(depth) %}
      {% endif %}
    {% endfor %}
    {% call statement('count_candidates') %}
      insert into {{ itemsets }}
      {{ basketry.count_candidates(itemsets, counted.length, depths | max, settings) }}
    {% endcall %}
    {% set counted.length = counted.length + depths | max %}
  {% endfor %}
{% endmacro %}


{#-
  One row: for each depth, the most candidates in a scope and the bitmap operations in all, were the
  itemsets of `length` extended by up to that many items; and the most rules in a scope so far.
-#}
{% macro size_candidates(itemsets, length, reach, settings) %}
  {% set depths = range(1, reach + 1) %}
  with families as (
    select scope_code, length, double(count(*)) as siblings, max(block_count) as block_count
    from (select /*+ coalesce(1) */ * from ({{ basketry.still_frequent(itemsets, settings) }}))
    group by scope_code, length, anchor_code, if(length = {{ length }}, slice(members, 1, {{ length - 2 }}), null)
  ),

  scopes as (
    select
      {%- for depth in depths %}
      {%- set candidates = 'if(length = ' ~ length ~ ', ' ~ basketry.subset_count('siblings', 2, depth + 1) ~ ', 0)' %}
      sum({{ candidates }}) as candidates_{{ depth }},
      sum({{ candidates }} * block_count) as work_{{ depth }},
      {%- endfor %}
      sum(siblings * {% if settings.max_consequent_length -%}
        least({{ basketry.subset_count('double(length)', 1, [settings.max_consequent_length, length] | min) }}, pow(2, length) - 2)
      {%- else %}(pow(2, length) - 2){% endif %}) as rules,
      scope_code
    from families
    group by scope_code
  )

  select
    {%- for depth in depths %}
    bigint(least(max(candidates_{{ depth }}), if(count(*) > 0, 1e18, 0))) as candidates_{{ depth }},
    sum(work_{{ depth }}) as work_{{ depth }},
    {%- endfor %}
    {%- if depths %}
    max_by(scope_code, candidates_1) as candidates_scope,
    {%- endif %}
    max(rules) as rules,
    max_by(scope_code, rules) as rules_scope
  from scopes
{% endmacro %}


{#- The number of subsets of `least` to `most` out of `size` things. -#}
{% macro subset_count(size, least, most) -%}
  round(
    {%- for count in range(least, most + 1) -%}
      {% for taken in range(count) %}({{ size }} - {{ taken }}) / {{ taken + 1 }}{{ ' * ' if not loop.last }}{% endfor %}
      {{- ' + ' if not loop.last }}
    {%- endfor -%}
  )
{%- endmacro %}


{% macro refuse_size(size, what, scope_code, settings) %}
  {% set query %}
    select concat('segment ', segment, ', level ', level)
    from {{ ref('int_basketry__item_counts') }}
    where scope_code = {{ scope_code }}
    limit 1
  {% endset %}
  {% do basketry.refuse(
    '{:,} {} in {} are more than basketry_max_candidates ({:,}). '.format(
      size | int, what, run_query(query).rows[0][0], settings.max_candidates
    )
    ~ ('Lower basketry_max_itemsets' if settings.min_support == 'auto' else 'Raise basketry_min_support')
    ~ ', raise basketry_min_count, or lower basketry_max_length, basketry_max_consequent_length or basketry_max_basket_size.'
  ) %}
{% endmacro %}
