{#- The Apriori principle: each subset of a frequent itemset is there, and is at least as frequent. -#}
{% test downward_closed(model) %}
  with subsets as (
    select scope_id, itemset_id, basket_count, array_remove(items, dropped) as items
    from {{ model }} lateral view explode(items) as dropped
    where length > 1
  )

  select subsets.itemset_id, subsets.items as subset, subsets.basket_count, found.basket_count as subset_count
  from subsets
  left join {{ model }} as found on subsets.scope_id = found.scope_id and subsets.items = found.items
  where coalesce(found.basket_count, 0) < subsets.basket_count
{% endtest %}
