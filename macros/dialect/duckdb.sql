{% macro duckdb__dialect() %}
  {#-
    lookup: DuckDB hashes the side that it takes for the smaller, and does not foresee how far an
      unnest multiplies the other. Gathered into one list, this side passes for a single row.
    shared_out: a thread scans 122,880 rows of a table at a time, but all share the groups of an aggregate.
    computed: no filter is moved below an offset, where it would repeat the column's expression.
    log1p: the quotient cancels the rounding of 1 + x.
    lower: keys hash the lower case, so it follows Java's for a dotted I and a final sigma.
    read_time: a cast to timestamp alone would drop an offset, where Spark applies it.
  -#}
  {{ return({
    'array': '[{}]'.format,
    'size': 'len({})'.format,
    'sequence': 'generate_series({}, {})'.format,
    'repeat': 'repeat([{}], {})'.format,
    'at': '({})[{} + 1]'.format,
    'slice': 'list_slice({0}, {1} + 1, {1} + {2})'.format,
    'field': 'list_transform({}, lambda entry: entry.{})'.format,
    'join': 'array_to_string({}, {})'.format,
    'sorted': 'list_sort({})'.format,
    'distinct_values': 'list_filter({0}, lambda value, i: value is not null and value is distinct from {0}[i - 1])'.format,
    'each': 'list_transform({}, lambda {}: {})'.format,
    'keep': 'list_filter({}, lambda {}: {})'.format,
    'sum_of': 'list_sum(list_transform({}, lambda {}: {}))'.format,
    'fold': 'list_reduce({0}, lambda {2}, {3}: {4}, {1})'.format,
    'explode': 'unnest({})'.format,
    'explode_numbered': 'unnest(range(len({0}))) as {1}, unnest({0}) as {2}'.format,
    'struct': 'struct_pack({})'.format,
    'unique_number': 'row_number() over ()'.format,
    'lookup': '(select unnest(list(looked_up), max_depth := 2) from {} as looked_up)'.format,
    'shared_out': '(select distinct on ({1}) * from {0})'.format,
    'computed': '(select * from {} offset 0)'.format,
    'sorted_by': 'order by {}'.format,
    'clustered_by': 'order by {}, {}'.format,
    'with_places': '(select *, row_number() over (partition by {1} order by {2}) as place from {0})'.format,
    'div': '(({}) // ({}))'.format,
    'bit': '(1::bigint << ({}))'.format,
    'log1p': 'if(1 + ({0}) = 1, {0}, ln(1 + ({0})) * ({0}) / (1 + ({0}) - 1))'.format,
    'wide': 'cast({} as hugeint)'.format,
    'lower': "lower(regexp_replace(replace({}, 'İ', 'i\u0307'), '([\\p{{Lu}}\\p{{Ll}}])Σ($|\\PL)', '\\1ς\\2', 'g'))".format,
    'json': 'cast(to_json({}) as string)'.format,
    'hash': 'hash({})'.format,
    'thousands': "format('{{:,}}', cast({} as bigint))".format,
    'money': "format('{{:,.2f}}', round_even({}, 2))".format,
    'matches': 'regexp_matches({}, {})'.format,
    'day_number': "({} - date '1970-01-01')".format,
    'read_time': 'cast(try_cast({} as timestamptz) as timestamp)'.format,
    'describe': 'describe {}'.format,
    'statement_cost': 100000,
  }) }}
{% endmacro %}


{% macro duckdb__text_literal(text) -%}
  '{{ text | replace("'", "''") }}'
{%- endmacro %}


{% macro duckdb__analysis_error(query) %}
  {{ return(none) }}
{% endmacro %}


{#- Only Spark's hints use the number, and to DuckDB they are comments. -#}
{% macro duckdb__session_partitions() %}
  {{ return(1) }}
{% endmacro %}
