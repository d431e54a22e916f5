{#- Rows that count more than `basketry__items` allows for an item. `counts` maps a column to its bound there. -#}
{% test within_item_counts(model, keys, counts) %}
  with items as (
    select item_key {%- for column, bound in counts.items() %}, {{ bound }} as most_{{ column }}{% endfor %}
    from {{ ref('basketry', 'basketry__items') }}
  )

  {%- for key in keys %}
  select tested.{{ key }} as item_key
  from {{ model }} as tested
  left join items on tested.{{ key }} = items.item_key
  where items.item_key is null {%- for column in counts %} or tested.{{ column }} > items.most_{{ column }}{% endfor %}
  {{ 'union all' if not loop.last }}
  {%- endfor %}
{% endtest %}
