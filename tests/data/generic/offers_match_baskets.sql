{#- Customers whose list is shorter than another's, has a gap, or is wrong about what they bought and when. -#}
{% test offers_match_baskets(model) %}
  with items as (
    select item_key, item_code from {{ ref('basketry', 'basketry__item_supports') }}
  ),

  recounted as (
    select
      offers.customer_id,
      offers.rank,
      offers.is_repeat = (count(baskets.customer_id) > 0)
      and offers.last_bought_at is not distinct from max(baskets.ordered_at) as is_true
    from {{ model }} as offers
    left join items on offers.item_key = items.item_key
    left join {{ ref('basketry', 'int_basketry__baskets') }} as baskets
      on offers.customer_id = baskets.customer_id and not baskets.is_oversized
      and array_contains(baskets.item_codes, items.item_code)
    group by offers.customer_id, offers.rank, offers.is_repeat, offers.last_bought_at
  )

  select customer_id
  from recounted
  group by customer_id
  having not bool_and(is_true) or count(distinct rank) != (select max(rank) from {{ model }})
{% endtest %}
