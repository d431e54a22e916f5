{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set longest = basketry.longest_itemset() %}
{%- set revenues = [] %}
{%- for position in range(longest) %}
    {%- do revenues.append('coalesce(cast(' ~ sql.at('totals.revenues', position) ~ ' as decimal(28, 6)), 0)') %}
{%- endfor %}
{%- set revenue = '(' ~ revenues | join(' + ') ~ ')' if settings.amount else 'null' %}

with bundles as (

    select * from {{ basketry.input('int_basketry__bundles') }}

),

itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}

),

subsets as (

    select * from {{ basketry.input('int_basketry__subsets') }}

),

scopes as (

    select * from {{ basketry.input('int_basketry__scopes') }}

),

-- What lies inside a bundle, a length at a time from the longest down.
{%- for length in range(longest, 2, -1) %}
inside_{{ length }} as (

    select distinct subset_code as itemset_code
    from subsets
    where length = {{ length }} and itemset_code in (
        select bundles.itemset_code from bundles
        {%- if not loop.first %}
        union all
        select longer.itemset_code from inside_{{ length + 1 }} as longer
        {%- endif %}
    )

),
{% endfor %}
inside as (

    {% for length in range(longest, 2, -1) -%}
    select itemset_code from inside_{{ length }}{{ ' union all' if not loop.last }}
    {% endfor %}

)

select /*+ broadcast(scopes) */
    scopes.segment,
    scopes.level,
    scopes.scope_id,
    scopes.build_id,
    itemsets.itemset_id,
    itemsets.item_ids as items,
    {{ sql.each('itemsets.item_ids', 'id', basketry.item_key('scopes.scope_id', basketry.match_id('id', settings))) }}
        as item_keys,
    itemsets.item_names,
    itemsets.label,
    itemsets.length,
    itemsets.basket_count,
    cast({{ 'totals.customer_count' if settings.customer_id else 'null' }} as bigint) as customer_count,
    bundles.adjusted_lift,
    bundles.adjusted_lift_lower,
    cast({{ revenue }} as decimal(38, 6)) as revenue,
    {{ basketry.excess_revenue(revenue, 'bundles.adjusted_lift') }} as excess_revenue,
    {{ basketry.spans_categories('itemsets.categories', settings) }} as is_cross_category,
    inside.itemset_code is null as is_largest
from bundles
inner join itemsets on bundles.itemset_code = itemsets.itemset_code
inner join scopes on bundles.scope_code = scopes.scope_code
{%- if basketry.is_on('totals') %}
inner join {{ basketry.input('int_basketry__itemset_totals') }} as totals on bundles.itemset_code = totals.itemset_code
{%- endif %}
left join inside on bundles.itemset_code = inside.itemset_code
