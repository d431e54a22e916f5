{#- In one scan: keys that are null or repeated, and rows for which the condition is not true. -#}
{% test valid_rows(model, key, condition) %}
  select
    {{ key | join(', ') }},
    count(*) as row_count,
    count(case when ({{ condition }}) is not true then 1 end) as invalid_count
  from {{ model }}
  group by {{ key | join(', ') }}
  having row_count > 1 or invalid_count > 0 or {{ key | join(' is null or ') }} is null
{% endtest %}
