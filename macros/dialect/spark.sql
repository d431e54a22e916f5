{% macro spark__dialect() %}
  {#-
    lookup, shared_out: the models' hints say that to Spark.
    sorted: array_sort is interpreted, and sort_array compiled.
    clustered_by, with_places: by one number Spark sorts by radix, twice as fast as by two or for a window.
  -#}
  {{ return({
    'array': 'array({})'.format,
    'size': 'size({})'.format,
    'sequence': 'sequence({}, {}, 1)'.format,
    'repeat': 'array_repeat({}, int({}))'.format,
    'at': 'get({}, int({}))'.format,
    'slice': 'slice({}, int({}) + 1, int({}))'.format,
    'field': '{}.{}'.format,
    'join': 'array_join({}, {})'.format,
    'sorted': 'sort_array({})'.format,
    'distinct_values': 'array_distinct({})'.format,
    'each': 'transform({}, {} -> {})'.format,
    'keep': 'filter({}, {} -> {})'.format,
    'sum_of': 'aggregate({}, 0d, (so_far, {}) -> so_far + {})'.format,
    'fold': 'aggregate({}, {}, ({}, {}) -> {})'.format,
    'explode': 'explode({})'.format,
    'explode_numbered': 'posexplode({}) as ({}, {})'.format,
    'struct': 'struct({})'.format,
    'unique_number': 'monotonically_increasing_id()'.format,
    'lookup': '{}'.format,
    'shared_out': '{}'.format,
    'computed': '{}'.format,
    'sorted_by': 'sort by {}'.format,
    'clustered_by': 'sort by {}'.format,
    'with_places': (
      '(select *, monotonically_increasing_id() as place from (select * from {} sort by shiftleft(bigint({}), 32) + {}))'
    ).format,
    'div': '(({}) div ({}))'.format,
    'bit': 'shiftleft(1L, int({}))'.format,
    'log1p': 'log1p({})'.format,
    'wide': 'cast({} as decimal(38, 0))'.format,
    'lower': 'lower({})'.format,
    'json': 'to_json({})'.format,
    'hash': 'xxhash64({})'.format,
    'thousands': 'format_number({}, 0)'.format,
    'money': 'format_number({}, 2)'.format,
    'matches': 'regexp_like({}, {})'.format,
    'day_number': 'unix_date({})'.format,
    'read_time': 'try_cast({} as timestamp)'.format,
    'describe': 'describe query {}'.format,
    'statement_cost': 2000000,
  }) }}
{% endmacro %}


{#- `$` is escaped as Spark would expand ${env:HOME}, even inside quotes. -#}
{% macro spark__text_literal(text) -%}
  '{{ text
    | replace('\\', '\\\\') | replace("'", "\\'") | replace('${', '\\u0024{')
    | replace('\n', '\\n') | replace('\r', '\\r') | replace('\t', '\\t') }}'
{%- endmacro %}


{#- Jinja cannot catch an error, but EXPLAIN returns one as its result. -#}
{% macro spark__analysis_error(query) %}
  {% set plan = run_query('explain extended ' ~ query).columns[0].values() | select | join(' ') %}
  {% set error = modules.re.search(
    '(?s)(?:Error occurred during query planning:|AnalysisException:)\\s*(?:\\[[A-Z_.]+\\] )?(.*?)(?:\\. |;|\\n|$)', plan
  ) %}
  {{ return(error.group(1).rstrip('.') ~ '.' if error else none) }}
{% endmacro %}


{#- Naming the session's own number stops Spark from merging partitions that are about to explode. -#}
{% macro spark__session_partitions() %}
  {{ return(run_query('set spark.sql.shuffle.partitions').rows[0][1] | int(200) if basketry.is_running() else 200) }}
{% endmacro %}


{#- A SQL warehouse may refuse to show a Spark setting. -#}
{% macro databricks__session_partitions() %}
  {{ return(200) }}
{% endmacro %}
