{#-
  Every measure of a rule, from four counts: baskets with both sides (n), with the antecedent (a),
  with the consequent (c), and in all. Products are taken in doubles, since they
  overflow a bigint, and a division by zero gives null.

  The formulas and their sources are in docs/reading-rules.md.
-#}
{% macro measure(name, n='basket_count', a='antecedent_count', c='consequent_count', total='total_baskets') -%}
  {%- set excess = basketry.excess(n, a, c, total) -%}
  {%- set z = '1.959963984540054e0' -%}
  {%- set wilson = '({n} + {z} * {z} / 2 - {z} * sqrt({n} * ({a} - {n}) / {a} + {z} * {z} / 4))' -%}
  {%- set numerator, denominator = {
    'support': ('{n}', '{N}'),
    'confidence': ('{n}', '{a}'),
    'lift': ('{n} * {N}', '{a} * {c}'),
    'leverage': ('{excess}', '{N} * {N}'),
    'conviction': ('{a} * ({N} - {c})', '{N} * ({a} - {n})'),
    'jaccard': ('{n}', '{a} + {c} - {n}'),
    'cosine': ('{n}', 'sqrt({a} * {c})'),
    'kulczynski': ('{n} / {a} + {n} / {c}', '2'),
    'imbalance': ('abs({a} - {c})', '{a} + {c} - {n}'),
    'certainty': ('{excess}', '{a} * ({N} - {c})'),
    'zhang': ('{excess}', 'greatest({n} * ({N} - {a}), {a} * ({c} - {n}))'),
    'odds_ratio': ('{n} * ({N} - {a} - {c} + {n})', '({a} - {n}) * ({c} - {n})'),
    'chi_squared': ('pow({excess}, 2) * {N}', '{a} * {c} * ({N} - {a}) * ({N} - {c})'),
    'confidence_lower': (wilson, '{a} + {z} * {z}'),
    'lift_lower': (wilson ~ ' * {N}', '({a} + {z} * {z}) * {c}'),
  }[name] -%}
  {%- set real = 'cast({} as double)'.format -%}
  {%- set quotient = '(' ~ numerator ~ ') / nullif(' ~ denominator ~ ', 0)' -%}
  {{ quotient.format(n=real(n), a=real(a), c=real(c), N=real(total), z=z, excess=excess) }}
{%- endmacro %}


{#- nN - ac, which is 0 under independence. -#}
{% macro excess(n, a, c, total) -%}
  (cast({{ n }} as double) * {{ total }} - cast({{ a }} as double) * {{ c }})
{%- endmacro %}


{#- Whether one product of counts over another is at least a threshold, with no rounding. -#}
{% macro reaches(numerators, denominators, threshold) -%}
  {%- set wide = basketry.dialect().wide -%}
  {%- if threshold.numerator -%}
    {{ wide(threshold.denominator) }} * {{ numerators | join(' * ') }}
    >= {{ wide(threshold.numerator) }} * {{ denominators | join(' * ') }}
  {%- else -%}
    true
  {%- endif -%}
{%- endmacro %}


{#- The G statistic (Dunning, 1993): twice the sum of observed * ln(observed / expected) over the 2 x 2 table. -#}
{% macro log_likelihood_ratio(n, a, c, total) -%}
  {%- set excess = basketry.excess(n, a, c, total) -%}
  {%- set not_a, not_c = '(' ~ total ~ ' - ' ~ a ~ ')', '(' ~ total ~ ' - ' ~ c ~ ')' -%}
  greatest(0e0, 2 * (
    {%- for observed, sign, row, column in [
      (n, '', a, c),
      (a ~ ' - ' ~ n, '-', a, not_c),
      (c ~ ' - ' ~ n, '-', not_a, c),
      (not_a ~ ' - ' ~ c ~ ' + ' ~ n, '', not_a, not_c),
    ] %}
    {{ '+ ' if not loop.first }}if({{ observed }} = 0, 0e0, ({{ observed }})
      * {{ basketry.dialect().log1p(sign ~ excess ~ ' / ' ~ row ~ ' / ' ~ column) }})
    {%- endfor %}
  ))
{%- endmacro %}


{#- Whether two lists of categories, in their matching form, share none. Null if that hangs on an unknown one. -#}
{% macro is_cross_category(categories, others, settings) -%}
  {%- set sql = basketry.dialect() -%}
  {%- if settings.levels -%}
    case
      when {{ sql.size(sql.keep(categories, 'category', 'array_contains(' ~ others ~ ', category)')) }} > 0 then false
      when {{ sql.size(sql.keep(categories ~ ' || ' ~ others, 'category', 'category is null')) }} = 0 then true
    end
  {%- else -%}
    cast(null as boolean)
  {%- endif -%}
{%- endmacro %}


{#- Whether a list of categories holds two that differ. Null if that hangs on an unknown one. -#}
{% macro spans_categories(categories, settings) -%}
  {%- set sql = basketry.dialect() -%}
  {%- set known = sql.keep(categories, 'category', 'category is not null') -%}
  {%- if settings.levels -%}
    case
      when {{ sql.size('array_distinct(' ~ known ~ ')') }} > 1 then true
      when {{ sql.size(known) }} = {{ sql.size(categories) }} then false
    end
  {%- else -%}
    cast(null as boolean)
  {%- endif -%}
{%- endmacro %}
