{#-
  The Apriori loop. Each pass first sizes up the candidates, which enforces `max_candidates` before
  the work is done, and ends the loop when there are none. Returns the query for all lengths.
-#}
{% macro grow_itemsets(pairs, version) %}
  {% set settings = basketry.settings() %}
  {% set counted = namespace(length=2, query='select * from (' ~ pairs ~ '\n) as pairs') %}

  {#- An itemset of 64 items would have 2^64 frequent subsets: the limit is met long before. -#}
  {% for _ in range(64) %}
    {% set frequent = basketry.still_frequent('(' ~ counted.query ~ ')', settings) %}
    {% set reach = [settings.max_length - counted.length, 8] | min if settings.max_length else 8 %}
    {#- With no pass to come only the rules could be too many, and auto's budget may rule that out. -#}
    {% if reach < 1 and settings.min_support == 'auto'
      and settings.max_itemsets * 2 ** counted.length <= settings.max_candidates %}
      {% break %}
    {% endif %}
    {% set sizes = run_query(basketry.size_candidates(frequent, counted.length, reach, settings)).rows[0] %}
    {% set is_done = reach < 1 or not sizes.candidates_1 %}

    {#- Under auto a later length may still raise the threshold, and so lower the number of rules. -#}
    {% if sizes.rules > settings.max_candidates and (is_done or settings.min_support != 'auto') %}
      {% do basketry.refuse_size(sizes.rules, 'rules or more', sizes.rules_scope, settings) %}
    {% elif is_done %}
      {% break %}
    {% elif sizes.candidates_1 > settings.max_candidates %}
      {% set what = 'candidates of length ' ~ (counted.length + 1) %}
      {% do basketry.refuse_size(sizes.candidates_1, what, sizes.candidates_scope, settings) %}
    {% endif %}

    {% set depth = basketry.affordable_depth(sizes, reach, settings) %}
    {% set partitions = basketry.partitions_of(sizes.work_1 / 4 + 10 * sizes.candidates_1) %}
    {% set longer = basketry.count_candidates(frequent, counted.length, depth, partitions) %}
    {% set part = basketry.write_part(version, counted.length + 1, longer) %}
    {% set counted.query = counted.query ~ ' union all select * from ' ~ part %}
    {% set counted.length = counted.length + depth %}
  {% endfor %}
  {{ return(counted.query) }}
{% endmacro %}


{#- How many lengths to count at once: as many as cost less than a statement of their own would. -#}
{% macro affordable_depth(sizes, reach, settings) %}
  {% set so_far = namespace(candidates=sizes.candidates_1, work=0) %}
  {% for depth in range(2, reach + 1) %}
    {% set so_far.candidates = so_far.candidates + sizes['candidates_' ~ depth] %}
    {% set so_far.work = so_far.work + sizes['work_' ~ depth] %}
    {% set is_too_much = so_far.work > basketry.dialect().statement_cost
      or so_far.candidates > settings.max_candidates %}
    {% if is_too_much or not sizes['candidates_' ~ depth] %}
      {{ return(depth - 1) }}
    {% endif %}
  {% endfor %}
  {{ return(reach) }}
{% endmacro %}


{% macro refuse_size(size, what, scope_code, settings) %}
  {% set segment, level = basketry.first_row(
    'select segment, level from ' ~ basketry.input('int_basketry__item_counts') ~ ' where scope_code = ' ~ scope_code
      ~ ' limit 1'
  ) %}
  {% do basketry.refuse(
    '{:,} {} in segment {}, level {} are more than basketry_max_candidates ({:,}). '.format(
      size | int, what, segment, level, settings.max_candidates
    )
    ~ ('Lower basketry_max_itemsets' if settings.min_support == 'auto' else 'Raise basketry_min_support')
    ~ ', raise basketry_min_count, or lower basketry_max_length,'
    ~ ' basketry_max_consequent_length or basketry_max_basket_size.'
  ) %}
{% endmacro %}
