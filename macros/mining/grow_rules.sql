{#-
  Adds the rules with longer antecedents, a length at a time. A rule's parents are the rules with
  one antecedent item fewer. Each hands down the best confidence among its own generalisations, so
  a rule of k items looks at k - 1 rules where a direct search would look at 2^(k-1). A parent's
  baskets are also where the item that it lacks is tested.
-#}
{% macro grow_rules(rules) %}
  {% set settings = basketry.settings() %}
  {% set widest = settings.max_consequent_length %}
  {% for size in range(2, basketry.longest_itemset()) %}
    {% call statement('grow_rules') %}
      insert into {{ rules }}
      with children as (
        select *, array_remove(antecedent_codes, dropped_code) as parent_codes
        from {{ ref('int_basketry__rule_splits') }}
          lateral view explode(antecedent_codes) as dropped_code
        where
          antecedent_length = {{ size }} and length > {{ size }}
          {%- if widest %} and length <= {{ size + widest }}{% endif %}
      ),

      parents as (
        select
          antecedent_codes as parent_codes,
          consequent_codes,
          basket_count as parent_count,
          antecedent_count as parent_antecedent_count,
          greatest({{ basketry.exact_confidence('basket_count', 'antecedent_count') }}, general_confidence) as best
        from {{ rules }}
        where antecedent_length = {{ size - 1 }}
      ),

      paired as (
        select /*+ shuffle_hash(parents) */
          *, {{ basketry.log_critical_value(size + 1, 'repeated_item_count', settings) }} as log_critical_value
        from children
        inner join parents using (parent_codes, consequent_codes)
      ),

      tested as (
        {{ basketry.with_fisher_test(
          'paired', 'basket_count', 'antecedent_count', 'parent_count', 'parent_antecedent_count', 'log_critical_value'
        ) }}
      )

      select
        scope_code, item_codes, antecedent_codes, consequent_codes, length, antecedent_length,
        basket_count, antecedent_count, consequent_count, total_baskets, repeated_item_count,
        max(best) as general_confidence,
        bool_and(coalesce(log_p <= log_critical_value, false)) as every_item_matters
      from tested
      group by all
    {% endcall %}
  {% endfor %}
{% endmacro %}
