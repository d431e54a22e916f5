{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set is_filtered = settings.antecedent_contains or settings.consequent_in %}

with rules as (

    select * from {{ basketry.input('int_basketry__rule_counts') }}

),

itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}

),

links as (

    select * from {{ basketry.input('int_basketry__links') }}

),

link_ends as (

    select
        *,
        {{ sql.explode(sql.array('item_code, other_code')) }} as end_code
    from links

),

{% if settings.max_consequent_length == 1 -%}
crossings as (

    select
        *,
        {{ basketry.pack('end_code') }} as consequent_code
    from link_ends

),
{%- else -%}
consequent_items as (

    select
        itemset_code,
        consequent_code,
        consequent_codes,
        {{ sql.explode('consequent_codes') }} as item_code
    from {{ basketry.input('int_basketry__rule_splits') }}

),

crossings as (

    select
        link_ends.*,
        consequent_items.consequent_code
    from link_ends
    inner join consequent_items
        on link_ends.itemset_code = consequent_items.itemset_code and link_ends.end_code = consequent_items.item_code
    where not (
        array_contains(consequent_items.consequent_codes, link_ends.item_code)
        and array_contains(consequent_items.consequent_codes, link_ends.other_code)
    )

),
{%- endif %}

-- A rule is as strong as the weakest of the links that cross from one side to the other.
weakest_links as (

    select
        itemset_code,
        consequent_code,
        max(expected_count) as expected_count,
        bool_and(passes_fisher) as passes_fisher,
        max(log_critical_value) as log_critical_value
    from crossings
    group by itemset_code, consequent_code

),

judged as (

    select /*+ shuffle_hash(weakest_links) */
        rules.*,
        weakest_links.expected_count,
        weakest_links.passes_fisher,
        weakest_links.log_critical_value,
        {{ 'totals.customer_count' if settings.customer_id else 'cast(null as bigint)' }} as customer_count,
        {{ 'totals.independence' if settings.customer_id else '1e0' }} as independence,
        {%- if settings.amount %}
        cast(
            {%- for position in range(basketry.longest_itemset()) %}
            {{ '+ ' if not loop.first }}if(
                array_contains(rules.consequent_codes, {{ sql.at('itemsets.item_codes', position) }}),
                cast({{ sql.at('totals.revenues', position) }} as decimal(28, 6)),
                0
            )
            {%- endfor %} as decimal(38, 6)
        ) as consequent_revenue,
        {%- else %}
        cast(null as decimal(38, 6)) as consequent_revenue,
        {%- endif %}
        {{ basketry.reaches(['rules.basket_count'], ['rules.antecedent_count'], settings.min_confidence) }}
        and {{ basketry.reaches(
            ['rules.basket_count', 'rules.total_baskets'], ['rules.antecedent_count', 'rules.consequent_count'],
                settings.min_lift
        ) }}
        {%- if is_filtered %}
        and (scopes.level != 'item'
            or {{ basketry.passes_item_filters('antecedents.item_ids', 'consequents.item_ids', settings) }})
        {%- endif %} as is_published
    from rules
    inner join weakest_links
        on rules.itemset_code = weakest_links.itemset_code and rules.consequent_code = weakest_links.consequent_code
    {%- if basketry.is_on('totals') %}
    inner join {{ basketry.input('int_basketry__itemset_totals') }} as totals
        on rules.itemset_code = totals.itemset_code
    {%- endif %}
    {%- if settings.amount %}
    inner join itemsets on rules.itemset_code = itemsets.itemset_code
    {%- endif %}
    {%- if is_filtered %}
    inner join {{ basketry.input('int_basketry__scopes') }} as scopes on rules.scope_code = scopes.scope_code
    inner join itemsets as antecedents on rules.antecedent_code = antecedents.itemset_code
    inner join itemsets as consequents on rules.consequent_code = consequents.itemset_code
    {%- endif %}

)

-- Every pair stays, since basketry__pairs has no filter.
select
    scope_code,
    itemset_code,
    antecedent_code,
    consequent_code,
    length,
    basket_count,
    antecedent_count,
    consequent_count,
    total_baskets,
    customer_count,
    independence,
    is_published,
    {{ basketry.measure('confidence') }} - general_confidence as improvement,
    expected_count,
    basket_count / expected_count as adjusted_lift,
    {{ basketry.adjusted_lift_lower('basket_count', 'antecedent_count', 'expected_count', 'independence') }}
        as adjusted_lift_lower,
    case
        when length > antecedent_length + 1 then null
        when not passes_fisher then false
        else
            independence * {{ basketry.log_chernoff_bound('basket_count', 'antecedent_count', 'expected_count') }}
            <= log_critical_value
    end as is_significant,
    consequent_revenue,
    {{ basketry.excess_revenue('consequent_revenue', '(basket_count / expected_count)') }} as excess_revenue
from judged
where is_published or length = 2
