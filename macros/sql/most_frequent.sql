{#- For each item of each scope, the value on most of its lines, then the first in sort order. -#}
{% macro most_frequent(column, lines) -%}
  select segment, level, match_id, min_by({{ column }}, struct(-line_count, {{ column }})) as {{ column }}
  from (
    select segment, level, match_id, {{ column }}, count(*) as line_count
    from {{ lines }}
    where {{ column }} is not null
    group by segment, level, match_id, {{ column }}
  )
  group by segment, level, match_id
{%- endmacro %}
