{#-
  Adds `log_p` to a relation: the logarithm of Fisher's one-sided p-value, finite where p underflows.

  p is the chance of the observed table times the sum of a tail of term ratios. The sum always runs
  away from the mean, so its terms shrink: at or below the mean it is the other tail, taken from 1.
  It stops once the terms are below about 1e-10 of the first, or at the edge of the table.

  A tail of more than 2,000 terms, which takes over a million baskets, is summed at 2,000 even
  strides with the Euler-Maclaurin correction.

  A caller that only compares log_p with a `ceiling` is spared the sum wherever a bound on it decides:
  the tail is at least its first term, and at most a geometric series.
-#}
{% macro with_fisher_test(relation, n, a, c, total, ceiling=none) -%}
  {%- set neither = '{} - {} - {} + {}'.format(total, a, c, n) -%}
  {%- set excess = basketry.excess(n, a, c, total) -%}
  with fisher_cells as (
    select
      *,
      {{ excess }} > 0 as is_above_mean,
      cast(if({{ excess }} > 0, {{ a }} - {{ n }}, {{ n }}) as double) as falling_1,
      cast(if({{ excess }} > 0, {{ c }} - {{ n }}, {{ neither }}) as double) as falling_2,
      cast(if({{ excess }} > 0, {{ n }}, {{ a }} - {{ n }}) as double) as rising_1,
      cast(if({{ excess }} > 0, {{ neither }}, {{ c }} - {{ n }}) as double) as rising_2,
      sqrt(cast({{ a }} as double) * {{ c }} * ({{ total }} - {{ a }}) * ({{ total }} - {{ c }}) / pow({{ total }}, 3))
        as deviation,
      {{ basketry.log_likelihood_ratio(n, a, c, total) }} as log_likelihood_ratio
    from {{ relation }}
  ),

  {#- Of each log factorial, the parts x ln x - x add up to -G / 2, which is free of cancellation. #}
  fisher_start as (
    select
      *,
      case when {{ n }} is not null then
        -log_likelihood_ratio / 2
        + {{ basketry.stirling_remainders([a, c, total ~ ' - ' ~ a, total ~ ' - ' ~ c]) }}
        - {{ basketry.stirling_remainders([total, 'falling_1', 'falling_2', 'rising_1', 'rising_2']) }}
      end as log_chance,
      least(falling_1, falling_2, 7 * deviation + 15, -24 / ln(nullif({{ basketry.term_ratio('0') }}, 0))) as terms
    from fisher_cells
  ),

  fisher_strides as (
    select *, greatest(1, ceil(terms / 2000)) as stride from fisher_start
  ),

  fisher_tails as (
    select
      *,
      case
        {%- if ceiling %}
        when log_chance > {{ ceiling }}
          or (is_above_mean and log_chance - ln(1 - {{ basketry.term_ratio('0') }}) <= {{ ceiling }})
          then 1e0
        {%- endif %}
        when stride = 1 then {{ basketry.tail_sum('cast(ceil(terms) as bigint)', basketry.term_ratio('back')) }}
        else
          {%- set stride_ratio = 'pow(' ~ basketry.term_ratio('((back - 0.5e0) * stride + 0.5e0)') ~ ', stride)' %}
          stride * {{ basketry.tail_sum('2000', stride_ratio) }}
          - (stride - 1) / 2 - (stride * stride - 1) / 12 * ln({{ basketry.term_ratio('0.5e0') }})
      end as tail
    from fisher_strides
  )

  select
    *,
    least(0e0, if(
      is_above_mean, log_chance + ln(tail), {{ basketry.dialect().log1p('-exp(log_chance) * (tail - 1)') }}
    )) as log_p
  from fisher_tails
{%- endmacro %}


{#- 1 + r0 + r0 r1 + ..., by Horner's rule, from the far end: `back` runs from -steps to 0. -#}
{% macro tail_sum(steps, ratio) -%}
  {%- set sql = basketry.dialect() -%}
  {{ sql.fold(sql.sequence('-' ~ steps, 0), '0e0', 'later', 'back', '1 + later * ' ~ ratio) }}
{%- endmacro %}


{#- The chance of the table one basket further along the tail, relative to the table `-back` baskets along it. -#}
{% macro term_ratio(back) -%}
  (falling_1 + {{ back }}) * (falling_2 + {{ back }}) / ((rising_1 + 1 - {{ back }}) * (rising_2 + 1 - {{ back }}))
{%- endmacro %}


{#-
  The sum over some counts of ln x! - (x ln x - x): exact up to 20, and beyond that by Stirling's
  series, good to 1e-12. Unrolled, it would make Spark's generated method too long for the JVM to compile.
-#}
{% macro stirling_remainders(counts) -%}
  {%- set sql = basketry.dialect() -%}
  {%- set remainder -%}
    if(
      x <= 20,
      ln(factorial(cast(x as int))) - x * ln(greatest(x, 1e0)) + x,
      ln(2 * pi() * x) / 2 + (1 - (1 - 2 / (7 * x * x)) / (30 * x * x)) / (12 * x)
    )
  {%- endset -%}
  {{ sql.sum_of(sql.array('cast(' ~ counts | join(' as double), cast(') ~ ' as double)'), 'x', remainder) }}
{%- endmacro %}
