{#-
  What the next pass would cost, as one row, without making a single candidate. A family of s siblings
  has C(s, d + 1) candidates that are d items longer than `length`.

    candidates_<d>, candidates_scope   the most in any scope, and which scope that is for d = 1
    work_<d>                           bitmap operations to count them, in all scopes
    rules, rules_scope                 the most rules that any scope's itemsets give so far
-#}
{% macro size_candidates(frequent, length, reach, settings) %}
  {% set sql = basketry.dialect() %}
  {% set depths = range(1, [reach, 1] | max + 1) %}

  {#- Shorter itemsets matter only for their rules, so each length of them is one row with no siblings. -#}
  with families as (
    select
      scope_code,
      length,
      count(*) as itemset_count,
      if(length = {{ length }}, count(*), 0) as sibling_count,
      max(block_count) as block_count
    from (select /*+ coalesce(1) */ * from ({{ frequent }}) as frequent) as gathered
    group by
      scope_code, length,
      if(length = {{ length }}, anchor_code, null),
      if(length = {{ length }}, {{ sql.slice('members', 0, length - 2) }}, null)
  ),

  scopes as (
    select
      {%- for depth in depths %}
      sum({{ basketry.choose('sibling_count', depth + 1) }}) as candidates_{{ depth }},
      sum({{ basketry.choose('sibling_count', depth + 1) }} * block_count) as work_{{ depth }},
      {%- endfor %}
      sum(itemset_count * {{ basketry.rules_per_itemset('length', [settings.max_consequent_length, length] | min) }})
        as rules,
      scope_code
    from families
    group by scope_code
  )

  select
    {%- for depth in depths %}
    coalesce(max(candidates_{{ depth }}), 0) as candidates_{{ depth }},
    coalesce(sum(work_{{ depth }}), 0) as work_{{ depth }},
    {%- endfor %}
    max_by(scope_code, scopes.candidates_1) as candidates_scope,
    coalesce(max(rules), 0) as rules,
    max_by(scope_code, scopes.rules) as rules_scope
  from scopes
{% endmacro %}


{#- The ways to take a consequent of up to `widest` items (0: any number) and leave an antecedent. -#}
{% macro rules_per_itemset(length, widest) -%}
  least(
    pow(2, {{ length }}) - 2,
    {% for size in range(1, widest + 1) %}{{ basketry.choose(length, size) }} + {% else %}1e30 + {% endfor %}0
  )
{%- endmacro %}


{#- The binomial coefficient. Each partial product is a whole number, so it is exact. -#}
{% macro choose(size, count) -%}
  cast({{ size }} as double){% for taken in range(1, count) %} * ({{ size }} - {{ taken }})
    / {{ taken + 1 }}{% endfor %}
{%- endmacro %}
