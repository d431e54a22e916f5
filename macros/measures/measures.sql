{#-
  Every measure of a rule, from four counts: baskets with both sides (n), with the antecedent (a),
  with the consequent (c), and in all. Products are taken in doubles or decimals, since they
  overflow a bigint, and a division by zero gives null.
-#}
{% macro measure(name, n='basket_count', a='antecedent_count', c='consequent_count', total='total_baskets') -%}
  {%- set excess = basketry.excess(n, a, c, total) -%}
  {%- set z = '1.959963984540054d' -%}
  {%- set wilson = '({n} + {z} * {z} / 2 - {z} * sqrt(double({n}) * ({a} - {n}) / {a} + {z} * {z} / 4))' -%}
  {%- set numerator, denominator = {
    'support': ('{n}', '{N}'),
    'confidence': ('{n}', '{a}'),
    'lift': ('double({n}) * {N}', 'double({a}) * {c}'),
    'leverage': ('{excess}', 'double({N}) * {N}'),
    'conviction': ('double({a}) * ({N} - {c})', 'double({N}) * ({a} - {n})'),
    'jaccard': ('{n}', '{a} + {c} - {n}'),
    'cosine': ('{n}', 'sqrt(double({a}) * {c})'),
    'kulczynski': ('{n} / {a} + {n} / {c}', '2'),
    'imbalance': ('abs({a} - {c})', '{a} + {c} - {n}'),
    'certainty': ('{excess}', 'double({a}) * ({N} - {c})'),
    'zhang': ('{excess}', 'greatest(double({n}) * ({N} - {a}), double({a}) * ({c} - {n}))'),
    'odds_ratio': ('double({n}) * ({N} - {a} - {c} + {n})', 'double({a} - {n}) * ({c} - {n})'),
    'chi_squared': ('pow({excess}, 2) * {N}', 'double({a}) * {c} * ({N} - {a}) * ({N} - {c})'),
    'confidence_lower': (wilson, '{a} + {z} * {z}'),
    'lift_lower': (wilson ~ ' * {N}', '({a} + {z} * {z}) * {c}'),
  }[name] -%}
  {{ ('try_divide(' ~ numerator ~ ', ' ~ denominator ~ ')').format(n=n, a=a, c=c, N=total, z=z, excess=excess) }}
{%- endmacro %}


{#- nN - ac, which is 0 under independence. -#}
{% macro excess(n, a, c, total) -%}
  (double({{ n }}) * {{ total }} - double({{ a }}) * {{ c }})
{%- endmacro %}


{#- Confidence to 25 places: enough to order and tie any two fractions of counts below 10^12. -#}
{% macro exact_confidence(n, a) -%}
  cast({{ n }} as decimal(25, 12)) / cast({{ a }} as decimal(13))
{%- endmacro %}


{#- Whether one product of counts over another is at least a threshold, with no rounding. -#}
{% macro reaches(numerators, denominators, threshold) -%}
  {%- if threshold.numerator -%}
    {{ threshold.denominator }}BD * {{ numerators | join(' * ') }} >= {{ threshold.numerator }}BD * {{ denominators | join(' * ') }}
  {%- else -%}
    true
  {%- endif -%}
{%- endmacro %}


{#- The G statistic: twice the sum of observed * ln(observed / expected) over the 2 x 2 table. -#}
{% macro log_likelihood_ratio(n, a, c, total) -%}
  {%- set excess = basketry.excess(n, a, c, total) -%}
  {%- set not_a, not_c = '(' ~ total ~ ' - ' ~ a ~ ')', '(' ~ total ~ ' - ' ~ c ~ ')' -%}
  greatest(0d, 2 * (
    {%- for observed, sign, row, column in [
      (n, '', a, c),
      (a ~ ' - ' ~ n, '-', a, not_c),
      (c ~ ' - ' ~ n, '-', not_a, c),
      (not_a ~ ' - ' ~ c ~ ' + ' ~ n, '', not_a, not_c),
    ] %}
    {{ '+ ' if not loop.first }}if({{ observed }} = 0, 0d, ({{ observed }}) * log1p({{ sign }}{{ excess }} / {{ row }} / {{ column }}))
    {%- endfor %}
  ))
{%- endmacro %}


{#- Whether two lists of categories share none. Null if that hangs on an unknown category. -#}
{% macro is_cross_category(categories, other_categories, settings) -%}
  {%- set fold = 'category -> ' ~ basketry.match_id('category', settings) -%}
  not arrays_overlap(transform({{ categories }}, {{ fold }}), transform({{ other_categories }}, {{ fold }}))
{%- endmacro %}
