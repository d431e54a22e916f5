{#-
  One build or none. Item codes mean something only within the build that assigned them, so a working
  table is never changed: each run writes a version, named for its settings and for the invocation
  that read the source.

      int_basketry__baskets__<settings>_<build>[_<the later invocation that wrote it>]

  A version exists only once it is complete. Models read versions, through input(), and a model whose
  inputs name two builds is refused. The model's own name is a view of its latest version, for people.
-#}
{% macro new_version(query) %}
  {% set fingerprint, invocation = basketry.settings_fingerprint(), invocation_id[:8] %}
  {% set builds = modules.re.findall('__' ~ fingerprint ~ '_([0-9a-f]{8})', query) | unique | list or [invocation] %}
  {% if builds | length > 1 %}
    {% do basketry.refuse_build('the inputs of ' ~ model.name ~ ' come from different builds') %}
  {% endif %}
  {% set stamp = ([fingerprint, builds[0], invocation] | unique) | join('_') %}
  {{ return(this.incorporate(type='table', path={'identifier': this.identifier ~ '__' ~ stamp})) }}
{% endmacro %}


{#- ref() for a working table: its finished version, built with the present settings. -#}
{% macro input(name) %}
  {% set relation = ref('basketry', name) %}
  {% if not basketry.is_running() %}
    {{ return(relation) }}
  {% endif %}
  {% do basketry.check_materialization() %}
  {{ return(basketry.usable_version(relation)) }}
{% endmacro %}


{% macro usable_version(relation) %}
  {% set version = basketry.current_version(relation) %}
  {% if version.settings != basketry.settings_fingerprint() %}
    {% do basketry.refuse_build(relation.identifier ~ ' was built with other settings') %}
  {% endif %}
  {{ return(version.relation) }}
{% endmacro %}


{#- A mart whose feature is off reads nothing, but may be emptied only if the build too has it off. -#}
{% macro check_feature_is_off() %}
  {% set scopes = graph.nodes['model.basketry.int_basketry__scopes'] %}
  {% do basketry.usable_version(
    this.incorporate(path={'database': scopes.database, 'schema': scopes.schema, 'identifier': scopes.alias})
  ) %}
{% endmacro %}


{#- Two versions are what a run leaves when it is killed before it drops the older. -#}
{% macro current_version(relation) %}
  {% set written = basketry.memo().get((relation.database, relation.schema, relation.identifier)) %}
  {% set versions = [written] if written else basketry.earlier_versions(relation) | rejectattr('part') | list %}
  {% if versions | length != 1 %}
    {% do basketry.refuse_build(relation.identifier ~ ' is missing, or comes from a run that did not finish') %}
  {% endif %}
  {{ return(versions[0]) }}
{% endmacro %}


{% macro remember_version(version) %}
  {% set key = (this.database, this.schema, this.identifier) %}
  {% do basketry.memo().update({key: basketry.parse_version(this, version)}) %}
{% endmacro %}


{#-
  The versions of a model, and their parts, that were there before this invocation. The schema is
  listed once: of two runs at the same time, only the later can see, and drop, what the other wrote.
-#}
{% macro earlier_versions(relation) %}
  {% set memo, key = basketry.memo(), (relation.database, relation.schema) %}
  {% if key not in memo %}
    {% do memo.setdefault(key, adapter.dispatch('schema_contents', 'basketry')(relation)) %}
  {% endif %}
  {% set versions = [] %}
  {% for name, type in memo[key].items() if name.startswith(relation.identifier | lower ~ '__') %}
    {% if '_' ~ invocation_id[:8] not in name %}
      {% set version = relation.incorporate(type=type, path={'identifier': name}, limit=none) %}
      {% do versions.append(basketry.parse_version(relation, version)) %}
    {% endif %}
  {% endfor %}
  {{ return(versions | select | list) }}
{% endmacro %}


{% macro parse_version(relation, version) %}
  {% set match = modules.re.fullmatch(
    '__([0-9a-f]{8})_([0-9a-f]{8})(?:_[0-9a-f]{8})?(_part_\\w+)?', version.identifier[relation.identifier | length:]
  ) %}
  {{ return({'relation': version, 'settings': match[1], 'build': match[2], 'part': match[3]} if match else none) }}
{% endmacro %}


{% macro refuse_build(cause) %}
  {% do basketry.refuse(
    cause ~ '. Rebuild with --select '
      ~ ('+' ~ model.name if config.get('materialized') == 'basketry_mart' else 'package:basketry')
  ) %}
{% endmacro %}


{#- A root project's `+materialized` outranks a package's, and would write tables with no versions. -#}
{% macro check_materialization() %}
  {% set materialized = config.get('materialized') %}
  {% if basketry.is_running() and not materialized.startswith(('basketry_', 'ephemeral')) %}
    {% do basketry.refuse(
      model.name ~ " must keep basketry's own materialization, not " ~ materialized
      ~ ". In dbt_project.yml, move +materialized from the top of models: to under your own project's name."
    ) %}
  {% endif %}
  {{ return('') }}
{% endmacro %}


{#-
  A copy, so that every later step sees the same lines even if the source changes meanwhile. The view
  adds the build's id, which would take as long to write on each line as the ids do.
-#}
{% macro copy_lines(lines, version) %}
  {{ return("select *, '" ~ invocation_id ~ "' as build_id from " ~ basketry.write_part(version, 'copy', lines)) }}
{% endmacro %}
