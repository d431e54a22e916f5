{#-
  The SQL that engines spell differently, as one table of templates for each. Callers write
  `sql = basketry.dialect()` and then `sql.size('item_codes')`. Positions count from 0 everywhere.

  Arrays    array(values)  size(array)  sequence(first, last)  repeat(value, times)
            at(array, position)              null outside the array
            slice(array, position, length)   field(array of structs, name)   join(array, separator)
            sorted(array)                    with nulls at either end
            distinct_values(sorted array)    less its nulls
            each(array, x, value)  keep(array, x, condition)  sum_of(array, x, value)
            fold(array, start, so_far, x, value)
  Rows      explode(array)                   in a select list, once
            explode_numbered(array, position alias, value alias)
            struct(columns)  unique_number()
            lookup(relation)                 the side of a join to hold in memory, while the other streams
            shared_out(relation, key)        the streaming side, for all threads even if it has few rows.
                                             The key must be unique: DuckDB keeps one row for each
            computed(relation)               for a filter on a costly column, which is then worked out once
            sorted_by(columns)               ends a select: groups whose rows come together are quicker to form
            clustered_by(columns, column)    the same, and by that column within a group if it costs nothing
            with_places(relation, key, order)    adds `place`: a key's rows count up by one, from any start.
                                             Both are small integers, and a hint has spread the rows by key
  Numbers   div(a, b)  bit(position)  log1p(x)
            wide(x)                          an integer of 38 digits
  Text      lower(text)  json(value)  hash(value)  thousands(number)  money(number)
            matches(text, pattern)           anywhere in the text
  Time      day_number(date)  read_time(text)

  `statement_cost` is how many bitmap operations take as long as sending one more statement.
-#}
{% macro dialect() %}
  {% set memo = basketry.memo() %}
  {% if 'dialect' not in memo %}
    {% do memo.update(dialect=adapter.dispatch('dialect', 'basketry')()) %}
  {% endif %}
  {{ return(memo.dialect) }}
{% endmacro %}


{% macro default__dialect() %}
  {% do basketry.refuse('it runs on Spark, Databricks and DuckDB, not on ' ~ adapter.type() ~ '.') %}
{% endmacro %}


{#- Any text as a SQL string. -#}
{% macro string_literal(text) %}
  {{ return(adapter.dispatch('text_literal', 'basketry')(text)) }}
{% endmacro %}


{#- The name and type of each column of a query, without running it. -#}
{% macro query_columns(query) %}
  {{ return(run_query(basketry.dialect().describe(query)).rows) }}
{% endmacro %}


{#- Why the engine would reject a query, in a sentence. None if it would not, or cannot say without failing. -#}
{% macro analysis_error(query) %}
  {{ return(adapter.dispatch('analysis_error', 'basketry')(query)) }}
{% endmacro %}


{#- Into how many parts to spread rows that cannot be sized ahead. -#}
{% macro session_partitions() %}
  {{ return(adapter.dispatch('session_partitions', 'basketry')()) }}
{% endmacro %}
