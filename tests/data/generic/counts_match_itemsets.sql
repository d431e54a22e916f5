{#- Rules whose itemset is missing, or has another count. -#}
{% test counts_match_itemsets(model) %}
  select rules.rule_id, rules.basket_count, itemsets.basket_count as itemset_count
  from {{ model }} as rules
  left join {{ ref('basketry', 'basketry__itemsets') }} as itemsets on rules.itemset_id = itemsets.itemset_id
  where rules.basket_count is distinct from itemsets.basket_count
{% endtest %}
