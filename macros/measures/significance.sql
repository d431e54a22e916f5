{#-
  ln(alpha / (2^(k-1) * m * C(m-1, k-1))) for a rule of k items out of m: alpha spread over every rule
  that could have been found. A margin for rounding lets a tie pass. Null where m is below k.
  `k` is a number, or a column with `longest` as its bound.
-#}
{% macro log_critical_value(k, m, settings, longest=none) -%}
  case when {{ m }} >= {{ k }} then
    ln(cast({{ settings.alpha }} as double)) + 1e-9 - ln({{ m }})
    {%- for taken in range(1, longest or k) %}
      - if({{ taken }} < {{ k }}, ln(2 * ({{ m }} - {{ taken }}) / {{ taken }}), 0)
    {%- endfor %}
  end
{%- endmacro %}


{#-
  How many of `r` baskets of one size band would hold two items by chance, if `a` hold the one and `c`
  the other. The last factor is Hájek's (1964): the items compete for a basket's free `places`.
-#}
{% macro expected_in_band(a, c, r, places) -%}
  if(
    {{ places }} < 2,
    0e0,
    cast({{ a }} as double) * {{ c }} / {{ r }}
      * (1 - (1 - {{ a }} / {{ r }}) * (1 - {{ c }} / {{ r }}) / ({{ places }}))
  )
{%- endmacro %}


{#- Chernoff's (1952) bound on ln p, for `n` or more successes in `trials` where `expected` are: -trials * KL. -#}
{% macro log_chernoff_bound(n, trials, expected) -%}
  case
    when {{ n }} <= {{ expected }} then 0e0
    when {{ n }} = {{ trials }} then -{{ n }} * ln({{ n }} / ({{ expected }}))
    else -{{ n }} * ln({{ n }} / ({{ expected }}))
      - ({{ trials }} - {{ n }}) * ln(({{ trials }} - {{ n }}) / ({{ trials }} - {{ expected }}))
  end
{%- endmacro %}


{#- An aggregate over one row per customer: the ordered pairs of baskets that are the same customer's. -#}
{% macro repeat_pairs() -%}
  sum(if(customer_id is null, 0, 1e0 * basket_count * (basket_count - 1)))
{%- endmacro %}


{#- Kish's (1965) effective sample size over the real one. One customer's habit then weighs as one basket. -#}
{% macro independence(basket_count, repeat_pairs) -%}
  {{ basket_count }} / ({{ basket_count }} + coalesce({{ repeat_pairs }}, 0))
{%- endmacro %}


{#- The lower end of the 95% Wilson interval of n over `expected`, on as many baskets as are independent. -#}
{% macro adjusted_lift_lower(n, trials, expected, independence) -%}
  {{ basketry.measure('confidence_lower', n ~ ' * ' ~ independence, trials ~ ' * ' ~ independence) }}
  * {{ trials }} / {{ expected }}
{%- endmacro %}


{#- The part of an amount that the expected baskets do not account for. -#}
{% macro excess_revenue(revenue, adjusted_lift) -%}
  cast(cast({{ revenue }} as double) * (1 - 1 / {{ adjusted_lift }}) as decimal(38, 6))
{%- endmacro %}
