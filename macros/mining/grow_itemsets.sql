{#-
  The Apriori loop. Each pass first sizes up the candidates, which enforces `max_candidates` before
  the work is done, and ends the loop when there are none. A statement costs as much as millions of
  bitmap operations, so a pass counts several lengths at once when the extra candidates are cheaper.
-#}
{% macro grow_itemsets(itemsets) %}
  {% set settings = basketry.settings() %}
  {% set spare_work = 2000000 %}
  {% set counted = namespace(length=2) %}

  {#- An itemset of 64 items would have 2^64 frequent subsets: the limit is met long before. -#}
  {% for _ in range(64) %}
    {% set reach = [settings.max_length - counted.length, 8] | min if settings.max_length else 8 %}
    {% set plan = run_query(basketry.size_candidates(itemsets, counted.length, reach, settings)).rows[0] %}
    {% set is_done = reach < 1 or not plan.candidates_1 %}

    {#- Under auto a later length may still raise the threshold, and so lower the number of rules. -#}
    {% if plan.rules > settings.max_candidates and (is_done or settings.min_support != 'auto') %}
      {% do basketry.refuse_size(plan.rules, 'rules or more', plan.rules_scope, settings) %}
    {% elif is_done %}
      {% break %}
    {% elif plan.candidates_1 > settings.max_candidates %}
      {% set what = 'candidates of length ' ~ (counted.length + 1) %}
      {% do basketry.refuse_size(plan.candidates_1, what, plan.candidates_scope, settings) %}
    {% endif %}

    {% set pass = namespace(depth=1, candidates=plan.candidates_1, work=0) %}
    {% for depth in range(2, reach + 1) if plan['candidates_' ~ depth] %}
      {% set pass.candidates = pass.candidates + plan['candidates_' ~ depth] %}
      {% set pass.work = pass.work + plan['work_' ~ depth] %}
      {% if pass.work <= spare_work and pass.candidates <= settings.max_candidates %}
        {% set pass.depth = depth %}
      {% endif %}
    {% endfor %}
    {% call statement('count_candidates') %}
      insert into {{ itemsets }}
      {{ basketry.count_candidates(itemsets, counted.length, pass.depth, settings) }}
    {% endcall %}
    {% set counted.length = counted.length + pass.depth %}
  {% endfor %}
{% endmacro %}


{#-
  One row. For each depth: the most candidates in a scope that are that many items longer than
  `length`, and the bitmap operations to count them in all scopes. Then the most rules so far.
-#}
{% macro size_candidates(itemsets, length, reach, settings) %}
  {% set depths = range(1, [reach, 1] | max + 1) %}
  {% set widest = [settings.max_consequent_length, length] | min %}
  with families as (
    select
      scope_code,
      double(length) as length,
      count(*) as itemset_count,
      double(if(length = {{ length }}, count(*), 0)) as siblings,
      max(block_count) as block_count
    from (select /*+ coalesce(1) */ * from ({{ basketry.still_frequent(itemsets, settings) }}))
    group by scope_code, length, if(length = {{ length }}, array(anchor_code) || slice(members, 1, {{ length - 2 }}), null)
  ),

  scopes as (
    select
      {%- for depth in depths %}
      sum({{ basketry.choose('siblings', depth + 1) }}) as candidates_{{ depth }},
      sum({{ basketry.choose('siblings', depth + 1) }} * block_count) as work_{{ depth }},
      {%- endfor %}
      sum(itemset_count * least(
        {% for size in range(1, widest + 1) %}{{ basketry.choose('length', size) }} + {% else %}1e30 + {% endfor %}0,
        pow(2, length) - 2
      )) as rules,
      scope_code
    from families
    group by scope_code
  )

  select
    {%- for depth in depths %}
    bigint(least(coalesce(max(candidates_{{ depth }}), 0), 1e18)) as candidates_{{ depth }},
    bigint(least(sum(work_{{ depth }}), 1e18)) as work_{{ depth }},
    {%- endfor %}
    max_by(scope_code, candidates_1) as candidates_scope,
    bigint(coalesce(max(rules), 0)) as rules,
    max_by(scope_code, rules) as rules_scope
  from scopes
{% endmacro %}


{#- The binomial coefficient. Each partial product is a whole number, so it is exact. -#}
{% macro choose(size, count) -%}
  {{ size }}{% for taken in range(1, count) %} * ({{ size }} - {{ taken }}) / {{ taken + 1 }}{% endfor %}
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
      size, what, run_query(query).rows[0][0], settings.max_candidates
    )
    ~ ('Lower basketry_max_itemsets' if settings.min_support == 'auto' else 'Raise basketry_min_support')
    ~ ', raise basketry_min_count, or lower basketry_max_length, basketry_max_consequent_length or basketry_max_basket_size.'
  ) %}
{% endmacro %}
