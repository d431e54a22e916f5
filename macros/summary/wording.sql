{#- Why a line may take no part: the suffix of its summary columns, and its words in the note. -#}
{% macro left_out_reasons() %}
  {{ return({
    'without_basket_id': 'with no basket id',
    'without_item_id': 'with no item id',
    'returned': 'with a quantity of 0 or less',
    'excluded': 'of excluded items',
    'without_level': 'with no value at this level',
    'in_oversized_baskets': 'in baskets over basketry_max_basket_size',
  }) }}
{% endmacro %}


{#- "1 line" or "1,250 lines", and null for none, which drops the sentence that it is part of. -#}
{% macro count_of(count, noun) -%}
  (case when {{ count }} != 0 then {{ basketry.dialect().thousands(count) }} end || ' {{ noun }}'
    || if({{ count }} = 1, '', 's'))
{%- endmacro %}


{#- Every setting as applied, as JSON. -#}
{% macro settings_json() %}
  {% set shown = {} %}
  {% for key, value in basketry.settings().items() %}
    {% do shown.update({'basketry_' ~ key: value.value if value is mapping else value}) %}
  {% endfor %}
  {% do shown.update(basketry_recommendable=basketry.unrendered_vars().get('basketry_recommendable')) %}
  {{ return(tojson(shown)) }}
{% endmacro %}
