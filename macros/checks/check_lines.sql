{#- What the lines of all scopes come to, in one row. -#}
{% macro line_tally() %}
  {% set settings, item_codes = basketry.settings(), basketry.input('int_basketry__item_codes') %}
  {% set query %}
    select
      coalesce(sum(line_count), 0) as line_count,
      min({{ 'unreadable' if settings.quantity or settings.amount or settings.ordered_at else "''" }}) as unreadable
    from (select /*+ coalesce(1) */ * from {{ item_codes }}) as tallies
  {% endset %}
  {{ return(basketry.first_row(query) if basketry.is_running() else {'line_count': 0}) }}
{% endmacro %}


{#- A quantity, amount or time that is there but unreadable would skew results unnoticed. -#}
{% macro check_values() %}
  {% set unreadable = basketry.line_tally().unreadable %}
  {% if unreadable %}
    {% do basketry.refuse(unreadable ~ '. Convert it in the setting, or leave such lines out with basketry_where.') %}
  {% endif %}
  {{ return('') }}
{% endmacro %}


{#- How much there is to count, in one row. -#}
{% macro workload() %}
  {% set item_counts = basketry.input('int_basketry__item_counts') %}
  {% set query %}
    select
      coalesce(sum(basket_count), 0) as line_count,
      coalesce(sum(if(basket_count >= min_count, pair_count, 0)), 0) as frequent_pairs,
      coalesce(sum(if(
        segment = '(all)' and level = 'item' and basket_count >= {{ basketry.settings().min_count }}, pair_count, 0
      )), 0) as scorer_pairs,
      coalesce(max(largest_basket), 0) as largest_basket,
      coalesce(min(if(basket_count >= min_count, item_code, null)), 1) as first_frequent_code,
      coalesce(max(item_code), 1) as last_code
    from (select /*+ coalesce(1) */ * from {{ item_counts }}) as items
  {% endset %}
  {% set nothing = {'line_count': 0, 'frequent_pairs': 0, 'scorer_pairs': 0} %}
  {{ return(basketry.first_row(query) if basketry.is_running() else nothing) }}
{% endmacro %}


{#-
  Spark sizes partitions by the bytes that it shuffles, and cannot see that each basket then explodes
  into its pairs: one task gets them all, and spills. This many partitions hold two million each.
-#}
{% macro partitions_of(rows) %}
  {{ return([2 + rows | int // 2000000, 10000] | min) }}
{% endmacro %}


{% macro partitions_for(pairs) %}
  {{ return(basketry.partitions_of(basketry.workload()[pairs])) }}
{% endmacro %}


{#- Every mart is downstream of this check, so a dead feed or a wrong basket column leaves them as they are. -#}
{% macro check_workload(baskets) %}
  {% set work = basketry.workload() %}
  {% if not basketry.is_running() or basketry.is_empty_run() %}
    {{ return('') }}
  {% elif not work.line_count %}
    {% do basketry.refuse(
      'the source has no lines to analyse: it is empty, or each line lacks an id, is a return, or is left out by'
      ~ ' basketry_where, basketry_exclude_items or basketry_max_basket_size. The last results are kept.'
    ) %}
  {% endif %}

  {#- Pairs grow with the square of a basket's size. 50 million are those of one basket of 10,000 items. -#}
  {% set pairs = [work.frequent_pairs, work.scorer_pairs] | max %}
  {% set has_too_many_pairs = pairs > [50000000, 500 * work.line_count] | max %}
  {% if not basketry.settings().max_basket_size and (work.largest_basket > 10000 or has_too_many_pairs) %}
    {% set id, size = basketry.first_row(
      'select cast(basket_id as string), item_count from ' ~ baskets ~ ' order by 2 desc, 1 limit 1'
    ) %}
    {% do basketry.refuse(
      'basket "{}" has {:,} distinct items, '.format(id, size | int)
      ~ ('more than 10,000' if size > 10000
        else 'and baskets so wide hold {:,} pairs, over 500 a line'.format(pairs | int))
      ~ '. Check basketry_basket_id, or set basketry_max_basket_size to leave such baskets out.'
    ) %}
  {% endif %}
  {{ return('') }}
{% endmacro %}


{#- A stock list that matches nothing is a dead feed too. -#}
{% macro check_stock() %}
  {% set catalog = basketry.input('int_basketry__catalog') %}
  {% set has_stock = basketry.unrendered_vars().get('basketry_recommendable') %}
  {% if has_stock and basketry.is_running() and not basketry.is_empty_run() %}
    {% if not basketry.first_row('select 1 from ' ~ catalog ~ ' where is_recommendable and not is_training limit 1') %}
      {% do basketry.refuse('basketry_recommendable holds no id of an item that was sold. The last lists are kept.') %}
    {% endif %}
  {% endif %}
  {{ return('') }}
{% endmacro %}
