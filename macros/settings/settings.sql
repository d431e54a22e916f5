{#-
  Every setting, with its default, coerced and validated. Models call this while dbt parses, so a
  bad value stops a run before any table changes. `basketry_source` and `basketry_recommendable` may
  hold a ref(), which would tie every caller to it, so one model reads each: see named_relation().
-#}
{% macro settings() %}
  {% set memo = basketry.memo() %}
  {% if 'settings' not in memo %}
    {% do memo.update(settings=basketry.read_settings()) %}
  {% endif %}
  {{ return(memo.settings) }}
{% endmacro %}


{% macro read_settings() %}
  {% set typed = basketry.unrendered_vars() %}
  {% set sample_customer = 'customer_id' if basketry.reads_sample_shop() else none %}
  {% set settings = {
    'basket_id': basketry.as_columns(basketry.given(typed, 'basket_id', 'basket_id')),
    'item_id': basketry.as_column(basketry.given(typed, 'item_id', 'item_id')),
    'item_name': basketry.as_column(basketry.given(typed, 'item_name')),
    'quantity': basketry.as_column(basketry.given(typed, 'quantity')),
    'amount': basketry.as_column(basketry.given(typed, 'amount')),
    'ordered_at': basketry.as_column(basketry.given(typed, 'ordered_at')),
    'customer_id': basketry.as_column(basketry.given(typed, 'customer_id', sample_customer)),
    'where': basketry.as_column(basketry.given(typed, 'where')),
    'ignore_case': basketry.as_boolean(basketry.given(typed, 'ignore_case', false)),
    'min_support': basketry.as_support(basketry.given(typed, 'min_support', 'auto')),
    'min_count': basketry.as_integer(basketry.given(typed, 'min_count', 2), 1),
    'max_itemsets': basketry.as_integer(basketry.given(typed, 'max_itemsets', 20000), 1),
    'min_confidence': basketry.as_fraction(basketry.given(typed, 'min_confidence', 0.1), 1),
    'min_lift': basketry.as_fraction(basketry.given(typed, 'min_lift', 0), none, 16),
    'max_length': basketry.as_integer(basketry.given(typed, 'max_length', 3), 0),
    'max_consequent_length': basketry.as_integer(basketry.given(typed, 'max_consequent_length', 1), 0),
    'max_basket_size': basketry.as_integer(basketry.given(typed, 'max_basket_size'), 1),
    'max_candidates': basketry.as_integer(basketry.given(typed, 'max_candidates', 10000000), 1),
    'alpha': basketry.as_probability(basketry.given(typed, 'alpha', 0.05)),
    'segment_by': basketry.as_column(basketry.given(typed, 'segment_by')),
    'levels': basketry.as_levels(basketry.given(typed, 'levels', [])),
    'exclude_items': basketry.as_ids(basketry.given(typed, 'exclude_items', [], is_text=true)),
    'antecedent_contains': basketry.as_ids(basketry.given(typed, 'antecedent_contains', [], is_text=true)),
    'consequent_in': basketry.as_ids(basketry.given(typed, 'consequent_in', [], is_text=true)),
    'period': basketry.as_choice(basketry.given(typed, 'period'), ['day', 'week', 'month', 'quarter', 'year']),
    'top_n': basketry.as_integer(basketry.given(typed, 'top_n', 10), 1, 1000),
    'evaluate': basketry.as_boolean(basketry.given(typed, 'evaluate', false)),
  } %}

  {% do settings.update(where=none) if settings.where == 'true' %}

  {% set known = ['source', 'recommendable'] + settings | list %}
  {% for name in typed if name[:9] == 'basketry_' and name[9:] not in known %}
    {% set alike = known | select('ge', name[9:12]) | select('lt', name[9:12] ~ '~') | list %}
    {% do basketry.refuse(
      name ~ ' is not a setting. Use one of: basketry_' ~ (alike or known) | join(', basketry_') ~ '.'
    ) %}
  {% endfor %}

  {% if settings.period and not settings.ordered_at %}
    {% do basketry.refuse(
      'basketry_period is ' ~ settings.period ~ ', which needs a time column: set basketry_ordered_at.'
    ) %}
  {% endif %}
  {{ return(settings) }}
{% endmacro %}


{#- A setting's name and value. Like any var it may hold Jinja, such as env_var(), unless it is an id. -#}
{% macro given(typed, key, default=none, is_text=false) %}
  {% set name = 'basketry_' ~ key %}
  {% set value = typed[name] if name in typed else var(name, none) %}
  {% if name in typed and value is string and '{' in value and not is_text %}
    {% set value = render(value) %}
  {% endif %}
  {{ return({'name': name, 'value': default if value is none else value}) }}
{% endmacro %}


{#- In a clone with no source set. A package has no default. -#}
{% macro reads_sample_shop() %}
  {{ return(project_name == 'basketry' and basketry.unrendered_vars().get('basketry_source') is none) }}
{% endmacro %}


{#- The relation that a var names, or none. -#}
{% macro named_relation(name) %}
  {% set given = var(name, none) %}
  {% if given is not none and (given is not string or not given | trim) %}
    {% do basketry.refuse_value({'name': name, 'value': given}, 'a ref(), a source() or a table name, in quotes') %}
  {% elif modules.re.match('(ref|source)[(]', given or '') %}
    {% do basketry.refuse(name ~ ' needs braces and quotes around it: "{{ ' ~ given ~ ' }}".') %}
  {% endif %}
  {{ return(given) }}
{% endmacro %}


{#- Stands for all that decides a working table's rows, other than the data. -#}
{% macro settings_fingerprint() %}
  {% set memo = basketry.memo() %}
  {% if 'fingerprint' not in memo %}
    {% set typed = basketry.unrendered_vars() %}
    {% set layout_of_working_tables = 3 %}
    {% do memo.update(fingerprint=local_md5([
      layout_of_working_tables, basketry.settings(), typed.get('basketry_source'), typed.get('basketry_recommendable'),
      basketry.is_empty_run(), true if invocation_args_dict.get('sample') else false,
    ] | string)[:8]) %}
  {% endif %}
  {{ return(memo.fingerprint) }}
{% endmacro %}


{% macro is_empty_run() %}
  {{ return(true if invocation_args_dict.get('empty') else false) }}
{% endmacro %}
