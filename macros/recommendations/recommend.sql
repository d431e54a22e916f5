{#-
  The best next items for each cart of a relation with `basket_id` and `item_id`. It reads the scorer
  by its plain name, so that a view which calls it outlives the build.
-#}
{% macro recommend(carts) -%}
  {%- set sql = basketry.dialect() -%}
  {%- set scorer = ref('basketry', 'int_basketry__neighbours') -%}
  {%- do basketry.check_scorer(scorer) -%}
  {%- set item_id = basketry.any_id_text('carts.item_id') -%}
  {%- set coded_carts -%}
    (
      select /*+ broadcast(fitted, items) */ carts.basket_id, items.item_code
      from {{ carts }} as carts
      cross join (select ignores_case from {{ scorer }} limit 1) as fitted
      left join (select item_code, match_id from {{ scorer }} where other_code is null and item_code > 0) as items
        on if(fitted.ignores_case, {{ sql.lower(item_id) }}, {{ item_id }}) = items.match_id
      where carts.basket_id is not null
    )
  {%- endset -%}
  select basket_id, rank, item_id, item_name, score, reason
  from ({{ basketry.rank_items(coded_carts, scorer, basketry.session_partitions()) }}) as basketry_recommended
{%- endmacro %}


{#- A scorer from before the latest counts would answer for a source that is no longer there. -#}
{% macro check_scorer(scorer) %}
  {% if basketry.is_running() %}
    {% set scopes = graph.nodes['model.basketry.int_basketry__scopes'] %}
    {% set scorer_node = graph.nodes['model.basketry.int_basketry__neighbours'] %}
    {% set version = basketry.current_version(scorer) %}
    {% set counts = scorer.incorporate(path={'identifier': scopes.alias}) %}
    {% if scopes.schema == scorer_node.schema and basketry.current_version(counts).build != version.build %}
      {% do basketry.refuse_build('the recommendations come from an earlier build than the counts') %}
    {% endif %}
    {% set fitted = basketry.first_row('select top_n from ' ~ version.relation ~ ' limit 1') %}
    {% if fitted and fitted[0] != basketry.settings().top_n %}
      {% do basketry.refuse_build('the recommendations were built with another basketry_top_n') %}
    {% endif %}
  {% endif %}
{% endmacro %}
