{#- Rows whose itemset is missing, or has another count. -#}
{% test counts_match_itemsets(model) %}
  select own.itemset_id, own.basket_count, itemsets.basket_count as itemset_count
  from {{ model }} as own
  left join {{ ref('basketry', 'basketry__itemsets') }} as itemsets on own.itemset_id = itemsets.itemset_id
  where own.basket_count is distinct from itemsets.basket_count
{% endtest %}
