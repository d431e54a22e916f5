{#- The Apriori principle: each subset of a frequent itemset is there, and is at least as frequent. -#}
{% test downward_closed(model) %}
  {% set sql = basketry.dialect() %}
  with members as (
    select *, {{ sql.explode('items') }} as dropped from {{ model }} where length > 1
  ),

  subsets as (
    select scope_id, itemset_id, basket_count, {{ sql.keep('items', 'item', 'item != dropped') }} as items from members
  )

  select subsets.itemset_id, subsets.items as subset, subsets.basket_count, found.basket_count as subset_count
  from subsets
  left join {{ model }} as found on subsets.scope_id = found.scope_id and subsets.items = found.items
  where coalesce(found.basket_count, 0) < subsets.basket_count
{% endtest %}
