{#-
  Adds `log_p` to a relation: the logarithm of Fisher's one-sided p-value, finite where p underflows.

  p is the chance of the observed table times the sum of a tail of term ratios. The sum always runs
  away from the mean, so its terms shrink: at or below the mean it is the other tail, taken from 1.
  It stops once the terms are below about 1e-10 of the first, or at the edge of the table.

  A tail of more than 2,000 terms, which takes over a million baskets, is summed at 2,000 even
  strides with the Euler-Maclaurin correction.

  A caller that only compares log_p with `ceiling` is spared the sum wherever its first term decides.
-#}
{% macro with_fisher_test(relation, n, a, c, total, ceiling='0') -%}
  {%- set neither = '{} - {} - {} + {}'.format(total, a, c, n) -%}
  {%- set excess = basketry.excess(n, a, c, total) -%}
  with fisher_cells as (
    select
      *,
      {{ excess }} > 0 as is_above_mean,
      double(if({{ excess }} > 0, {{ a }} - {{ n }}, {{ n }})) as falling_1,
      double(if({{ excess }} > 0, {{ c }} - {{ n }}, {{ neither }})) as falling_2,
      double(if({{ excess }} > 0, {{ n }}, {{ a }} - {{ n }})) as rising_1,
      double(if({{ excess }} > 0, {{ neither }}, {{ c }} - {{ n }})) as rising_2,
      sqrt(double({{ a }}) * {{ c }} * ({{ total }} - {{ a }}) * ({{ total }} - {{ c }}) / pow({{ total }}, 3)) as deviation,
      {{ basketry.log_likelihood_ratio(n, a, c, total) }} as log_likelihood_ratio
    from {{ relation }}
  ),

  {#- Of each log factorial, the parts x ln x - x add up to -G / 2, which is free of cancellation. #}
  fisher_start as (
    select
      *,
      -log_likelihood_ratio / 2
      + {{ basketry.stirling_remainders([a, c, total ~ ' - ' ~ a, total ~ ' - ' ~ c]) }}
      - {{ basketry.stirling_remainders([total, 'falling_1', 'falling_2', 'rising_1', 'rising_2']) }} as log_chance,
      least(falling_1, falling_2, 7 * deviation + 15, -24 / ln({{ basketry.term_ratio('0') }})) as terms
    from fisher_cells
  ),

  fisher_strides as (
    select *, greatest(1L, ceil(terms / 2000)) as stride from fisher_start
  ),

  fisher_tails as (
    select
      *,
      case
        when log_chance > {{ ceiling }} then 1d
        when stride = 1 then {{ basketry.tail_sum('ceil(terms)', basketry.term_ratio('step')) }}
        else
          stride * {{ basketry.tail_sum('2000L', 'pow(' ~ basketry.term_ratio('(step + 0.5d) * stride - 0.5d') ~ ', stride)') }}
          - (stride - 1) / 2 - (stride * stride - 1) / 12 * ln({{ basketry.term_ratio('-0.5d') }})
      end as tail
    from fisher_strides
  )

  select *, least(0d, if(is_above_mean, log_chance + ln(tail), log1p(-exp(log_chance) * (tail - 1)))) as log_p
  from fisher_tails
{%- endmacro %}


{#- 1 + r0 + r0 r1 + ..., by Horner's rule. -#}
{% macro tail_sum(steps, ratio) -%}
  aggregate(sequence({{ steps }}, 0L), 0d, (later, step) -> 1 + later * {{ ratio }})
{%- endmacro %}


{#- The chance of the table one basket further along the tail, relative to the table at `offset`. -#}
{% macro term_ratio(offset) -%}
  (falling_1 - ({{ offset }})) * (falling_2 - ({{ offset }})) / ((rising_1 + 1 + {{ offset }}) * (rising_2 + 1 + {{ offset }}))
{%- endmacro %}


{#-
  The sum over some counts of ln x! - (x ln x - x): exact up to 20, and beyond that by Stirling's
  series, good to 1e-12. Unrolled, it would make Spark's generated method too long for the JVM to compile.
-#}
{% macro stirling_remainders(counts) -%}
  aggregate(cast(array({{ counts | join(', ') }}) as array<double>), 0d, (so_far, x) -> so_far + if(
    x <= 20,
    ln(factorial(int(x))) - x * ln(greatest(x, 1d)) + x,
    ln(2 * pi() * x) / 2 + (1 - (1 - 2 / (7 * x * x)) / (30 * x * x)) / (12 * x)
  ))
{%- endmacro %}


{#-
  ln(alpha / (2^(k-1) * m * C(m-1, k-1))) for a rule of k items out of m, plus a margin for rounding
  so that a tie passes. Null where m is below k.
-#}
{% macro log_critical_value(k, m, settings) -%}
  ln({{ settings.alpha }}d) + 1e-9 - ln({{ m }})
  {%- for taken in range(1, k) %} - ln(2 * ({{ m }} - {{ taken }}) / {{ taken }}){% endfor %}
{%- endmacro %}
