{#- Apache Spark has no GRANT, so these record on the table what dbt asked for. -#}
{% macro spark__get_grant_sql(relation, privilege, grantees) %}
  alter table {{ relation }} set tblproperties ('granted' = '{{ grantees | join(",") }}')
{% endmacro %}


{% macro spark__get_show_grant_sql(relation) %}
  select '' as grantee, '' as privilege_type where false
{% endmacro %}
