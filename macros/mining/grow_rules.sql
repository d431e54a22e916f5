{#-
  Adds the rules with longer antecedents, a length at a time. A rule's parents are the rules with
  one antecedent item fewer. Each hands down the best confidence among its own generalisations, so
  a rule of k items looks at k - 1 rules where a direct search would look at 2^(k-1).

  Confidences are compared as doubles. Equal fractions round alike, and unequal ones round apart
  unless both antecedents are in some hundred million baskets.
-#}
{% macro grow_rules(shortest, version) %}
  {% set parts = ['(' ~ shortest ~ '\n)'] %}
  {% for size in range(2, basketry.longest_itemset()) %}
    {% set query %}
      with splits as (
        select * from {{ basketry.input('int_basketry__rule_splits') }} where antecedent_length = {{ size }}
      )

      select splits.*, inherited.general_confidence
      from splits
      inner join (
        select
          splits.antecedent_code,
          splits.consequent_code,
          max(greatest({{ basketry.measure('confidence', 'parents.basket_count', 'parents.antecedent_count') }},
            parents.general_confidence))
            as general_confidence
        from splits
        inner join {{ basketry.input('int_basketry__subsets') }} as subsets
          on splits.antecedent_code = subsets.itemset_code and subsets.length = {{ size }}
        inner join {{ parts[-1] }} as parents
          on subsets.subset_code = parents.antecedent_code and splits.consequent_code = parents.consequent_code
        group by all
      ) as inherited
        on splits.antecedent_code = inherited.antecedent_code and splits.consequent_code = inherited.consequent_code
    {% endset %}
    {% do parts.append('(' ~ query ~ ')' if loop.last else basketry.write_part(version, size, query)) %}
  {% endfor %}
  {{ return('select * from ' ~ parts | join(' as rules union all select * from ') ~ ' as rules') }}
{% endmacro %}
