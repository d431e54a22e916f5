{#- Coercions for numbers and switches. Each takes text too, as env_var() gives nothing else. -#}

{% macro as_boolean(given) %}
  {{ return(basketry.as_choice(given, ['true', 'false']) == 'true') }}
{% endmacro %}


{% macro as_choice(given, choices) %}
  {% if given.value is none %}
    {{ return(none) }}
  {% endif %}
  {% set choice = given.value | string | trim | lower %}
  {% if choice not in choices %}
    {% do basketry.refuse_value(given, 'one of ' ~ choices | join(', ')) %}
  {% endif %}
  {{ return(choice) }}
{% endmacro %}


{% macro as_integer(given, least, most=10 ** 12) %}
  {% if given.value is none %}
    {{ return(none) }}
  {% endif %}
  {% set number = basketry.parse_decimal(given.value) %}
  {% set whole = number.numerator // number.denominator if number else none %}
  {% if not number or number.numerator % number.denominator or not least <= whole <= most %}
    {% do basketry.refuse_value(given, 'a whole number from {} to {:,}'.format(least, most)) %}
  {% endif %}
  {{ return(whole) }}
{% endmacro %}


{#- `places` keeps products of the fraction and counts within Spark's 38 digits. -#}
{% macro as_fraction(given, most, places=24, alternative='') %}
  {% set number = basketry.parse_decimal(given.value) %}
  {% if not number or number.numerator > (most or 10 ** 12) * number.denominator %}
    {% set allowed = 'a number from 0 to ' ~ most if most else 'a number, 0 or more' %}
    {% do basketry.refuse_value(given, allowed ~ alternative) %}
  {% elif number.denominator > 10 ** places %}
    {% do basketry.refuse_value(given, 'a number with at most ' ~ places ~ ' decimal places') %}
  {% endif %}
  {{ return(number) }}
{% endmacro %}


{% macro as_support(given) %}
  {% if given.value | string | trim | lower == 'auto' %}
    {{ return('auto') }}
  {% endif %}
  {{ return(basketry.as_fraction(given, 1, alternative=' (0.05 is 5% of baskets), or auto')) }}
{% endmacro %}


{% macro as_probability(given) %}
  {% set number = basketry.parse_decimal(given.value) %}
  {% if not number or not 0 < number.value <= 1 %}
    {% do basketry.refuse_value(given, 'a number above 0 and at most 1') %}
  {% endif %}
  {{ return(number.value) }}
{% endmacro %}


{#- The digits as typed, as a ratio of integers: 0.28 is 28/100, which no float is. -#}
{% macro parse_decimal(value) %}
  {% set match = modules.re.fullmatch(
    '(?=\\.?[0-9])([0-9]*)\\.?([0-9]*)(?:e([+-]?[0-9]{1,3}))?', value | string | trim | lower
  ) %}
  {% if not match %}
    {{ return(none) }}
  {% endif %}
  {% set whole, decimals, exponent = match.groups('0') %}
  {% set shift = exponent | int - decimals | length %}
  {{ return({
    'numerator': (whole ~ decimals) | int * 10 ** ([shift, 0] | max),
    'denominator': 10 ** ([-shift, 0] | max),
    'value': match.group() | float,
  }) }}
{% endmacro %}
