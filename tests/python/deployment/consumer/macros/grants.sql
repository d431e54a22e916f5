{#- Apache Spark has no GRANT, so these send a query that says what dbt asked for. -#}
{% macro spark__get_grant_sql(relation, privilege, grantees) %}
  select 'grant {{ privilege }} on {{ relation.identifier }} to {{ grantees | join(",") }}'
{% endmacro %}


{% macro spark__get_show_grant_sql(relation) %}
  select '' as grantee, '' as privilege_type where false
{% endmacro %}
