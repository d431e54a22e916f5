{#-
  Asks the engine to count `rows` pairs in a grid, with a cell for each two of the codes from `first`
  to `last`, and not in a hash table. If it will, returns a template for the two columns to group by.
-#}
{% macro pair_grid(first, last, rows, cell_bytes) %}
  {{ return(adapter.dispatch('pair_grid', 'basketry')(first, last, rows, cell_bytes)) }}
{% endmacro %}


{% macro default__pair_grid(first, last, rows, cell_bytes) %}
  {{ return(none) }}
{% endmacro %}


{#-
  DuckDB's perfect hash aggregate, which is twice as fast. It needs the keys' range, which it loses in an
  unnest and learns again from a remainder. Each thread has a grid of its own, and none can spill.
  The setting ends with the model's connection.
-#}
{% macro duckdb__pair_grid(first, last, rows, cell_bytes) %}
  {% set width = last - first + 1 %}
  {% set bits = 2 * (width + 2).bit_length() %}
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
  {{ return(('cast({} - ' ~ first ~ ' as usmallint) % ' ~ width ~ ' + ' ~ first).format) }}
{% endmacro %}
