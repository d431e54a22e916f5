{#-
  The natural logarithm of Fisher's one-sided p-value, which stays finite where p underflows.

  p is the chance of the observed table times the sum of a tail of term ratios. The sum always runs
  away from the mean, so its terms shrink: at or below the mean it is the other tail, taken from 1.
  It stops once the terms are below about 1e-10 of the first, or at the edge of the table.

  A tail of more than 2,000 terms, which takes over a million baskets, is summed at 2,000 even
  strides with the Euler-Maclaurin correction. With a stride of 1 the same formula is the exact sum.
-#}
{% macro fisher_log_p(n, a, c, total) -%}
  {%- set tail -%}
    walk.stride * aggregate(
      sequence(ceil(walk.terms / walk.stride), 0L),
      0d,
      (later, step) -> 1 + later * pow({{ basketry.term_ratio('(step + 0.5d) * walk.stride - 0.5d') }}, walk.stride)
    )
    - (walk.stride - 1) / 2
    - if(walk.stride = 1, 0d, (walk.stride * walk.stride - 1) / 12 * ln({{ basketry.term_ratio('-0.5d') }}))
  {%- endset -%}

  {%- call basketry.let('counts', {
    'n': 'double(' ~ n ~ ')', 'a': 'double(' ~ a ~ ')', 'c': 'double(' ~ c ~ ')', 'total': 'double(' ~ total ~ ')',
    'excess': basketry.excess(n, a, c, total),
  }) -%}
    {%- set neither = 'counts.total - counts.a - counts.c + counts.n' -%}
    {%- call basketry.let('cells', {
      'falling_1': 'if(counts.excess > 0, counts.a - counts.n, counts.n)',
      'falling_2': 'if(counts.excess > 0, counts.c - counts.n, ' ~ neither ~ ')',
      'rising_1': 'if(counts.excess > 0, counts.n, counts.a - counts.n)',
      'rising_2': 'if(counts.excess > 0, ' ~ neither ~ ', counts.c - counts.n)',
      'deviation': 'sqrt(counts.a * counts.c * (counts.total - counts.a) * (counts.total - counts.c) / pow(counts.total, 3))',
    }) -%}
      {%- call basketry.let('start', {
        'log_chance': basketry.log_table_chance(),
        'terms': 'least(cells.falling_1, cells.falling_2, 7 * cells.deviation + 15, -24 / nullif(least(ln(' ~ basketry.term_ratio('0') ~ '), 0), 0))',
      }) -%}
        {%- call basketry.let('walk', {'terms': 'start.terms', 'stride': 'greatest(1d, ceil(start.terms / 2000))'}) -%}
          {%- call basketry.let('summed', {'tail': tail}) -%}
            least(0d, if(
              counts.excess > 0,
              start.log_chance + ln(summed.tail),
              log1p(-exp(start.log_chance) * (summed.tail - 1))
            ))
          {%- endcall -%}
        {%- endcall -%}
      {%- endcall -%}
    {%- endcall -%}
  {%- endcall -%}
{%- endmacro %}


{#- The chance of the table one basket further along the tail, relative to the table at `offset`. -#}
{% macro term_ratio(offset) -%}
  greatest(cells.falling_1 - ({{ offset }}), 0d) * (cells.falling_2 - ({{ offset }}))
  / ((cells.rising_1 + 1 + {{ offset }}) * (cells.rising_2 + 1 + {{ offset }}))
{%- endmacro %}


{#-
  The log of the hypergeometric chance of the observed table. Of each log factorial, the parts
  x ln x - x add up to -G / 2, which has no cancellation; what is left of Stirling's series is small.
-#}
{% macro log_table_chance() -%}
  aggregate(
    array(
      counts.a, counts.c, counts.total - counts.a, counts.total - counts.c,
      -counts.total, -cells.falling_1, -cells.falling_2, -cells.rising_1, -cells.rising_2
    ),
    -{{ basketry.log_likelihood_ratio('counts.n', 'counts.a', 'counts.c', 'counts.total', 'counts.excess') }} / 2,
    (so_far, x) -> so_far + case
      when x = 0 then 0d
      when abs(x) <= 20 then sign(x) * ln(factorial(int(abs(x)))) - x * ln(abs(x)) + x
      else sign(x) * ln(2 * pi() * abs(x)) / 2 + (1 - (1 - 2 / (7 * x * x)) / (30 * x * x)) / (12 * x)
    end
  )
{%- endmacro %}


{#- Names values inside one expression, so that each is computed once. SQL has no `let` of its own. -#}
{% macro let(name, values) -%}
  transform(
    array(named_struct(
      {%- for key, value in values.items() %}
      '{{ key }}', {{ value }}{{ ',' if not loop.last }}
      {%- endfor %}
    )),
    {{ name }} -> {{ caller() }}
  )[0]
{%- endmacro %}
