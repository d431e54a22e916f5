{#-
  Adds the rules with longer antecedents, a length at a time. A rule's parents are the rules with
  one antecedent item fewer. Each hands down the best confidence among its own generalisations, so
  a rule of k items looks at k - 1 rules where a direct search would look at 2^(k-1).
-#}
{% macro grow_rules(rules) %}
  {% set widest = basketry.settings().max_consequent_length %}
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
          struct(basket_count, antecedent_count) as parent,
          greatest({{ basketry.exact_confidence('basket_count', 'antecedent_count') }}, general_confidence) as best
        from {{ rules }}
        where antecedent_length = {{ size - 1 }}
      )

      select /*+ shuffle_hash(parents) */
        scope_code, item_codes, antecedent_codes, consequent_codes, length, antecedent_length,
        basket_count, antecedent_count, consequent_count, total_baskets,
        collect_list(parent) as parents,
        max(best) as general_confidence
      from children
      inner join parents using (parent_codes, consequent_codes)
      group by all
    {% endcall %}
  {% endfor %}
{% endmacro %}
