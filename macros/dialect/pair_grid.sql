{#-
  Asks the engine to count `rows` pairs in a grid, with a cell for each two of the codes from `first`
  to `last`, and not in a hash table. If it will, returns SQL for the `row_start` of an anchor, for the
  `cell` to group by, and for the `anchor_code` and `item_code` that a cell stands for.
-#}
{% macro pair_grid(first, last, rows, cell_bytes) %}
  {{ return(adapter.dispatch('pair_grid', 'basketry')(first, last, rows, cell_bytes)) }}
{% endmacro %}


{% macro default__pair_grid(first, last, rows, cell_bytes) %}
  {{ return(none) }}
{% endmacro %}


{#-
  DuckDB's perfect hash aggregate, which is three times as fast. It needs the key's range, which it loses in
  an unnest and learns again from a remainder. Each thread has a grid of its own, and none can spill.
  The setting ends with the model's connection.

  The grid is a triangle. The anchor that is n codes below the last has n cells, from n (n - 1) / 2 on.
-#}
{% macro duckdb__pair_grid(first, last, rows, cell_bytes) %}
  {% set cells = (last - first + 1) * (last - first) // 2 + 1 %}
  {% set bits = (cells + 2).bit_length() %}
  {% set bytes = 2 ** bits * cell_bytes %}
  {% set has_room %}
    select not current_setting('lock_configuration')
      and 2 * {{ bytes }}::hugeint * current_setting('threads')
        <= coalesce(try(parse_formatted_bytes(current_setting('memory_limit'))), 0)
  {% endset %}
  {% if bits > 24 or 4 * rows < bytes or not run_query(has_room).rows[0][0] %}
    {{ return(none) }}
  {% endif %}
  {% do basketry.run_statement('set session perfect_ht_threshold = ' ~ bits) %}
  {% set cell = '((row_start - item_code)::uinteger % ' ~ cells ~ '::uinteger)' %}
  {% set n = 'floor((1 + sqrt(1 + 8 * ' ~ cell ~ ')) / 2)::int' %}
  {% set row_start = '({0} * ({0} - 1) // 2 + {1})'.format %}
  {{ return({
    'row_start': row_start('(' ~ last ~ ' - anchor_code)', last),
    'cell': cell,
    'anchor_code': last ~ ' - ' ~ n,
    'item_code': row_start(n, last) ~ ' - ' ~ cell,
  }) }}
{% endmacro %}
