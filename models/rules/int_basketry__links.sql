{%- set settings, sql, longest = basketry.settings(), basketry.dialect(), basketry.longest_itemset() %}
{%- set counts = ['basket_count', 'with_item_count', 'with_other_count', 'rest_count'] %}

with subsets as (

    select * from {{ basketry.input('int_basketry__subsets') }}

),

band_counts as (

    select * from {{ basketry.input('int_basketry__band_counts') }}

),

lengths as (

    select
        *,
        {{ sql.explode(sql.sequence(2, longest)) }} as length
    from {{ basketry.input('int_basketry__scopes') }}

),

bounds as (

    select
        scope_code,
        length,
        {{ basketry.log_critical_value('length', 'repeated_item_count', settings, longest) }} as log_critical_value
    from lengths

),

-- A link is two items of an itemset, seen among the baskets that hold the rest of it.
links as (

    select
        without_other.scope_code,
        without_other.itemset_code,
        without_other.length,
        without_item.item_code,
        without_other.item_code as other_code,
        without_other.basket_count,
        without_other.subset_code as with_item_code,
        without_other.subset_count as with_item_count,
        without_item.subset_code as with_other_code,
        without_item.subset_count as with_other_count,
        rest.subset_code as rest_code,
        rest.subset_count as rest_count
    from subsets as without_other
    inner join subsets as without_item
        on without_other.itemset_code = without_item.itemset_code and without_other.item_code > without_item.item_code
    inner join subsets as rest
        on without_other.subset_code = rest.itemset_code and without_item.item_code = rest.item_code

),

expectations as (

    select
        links.scope_code,
        links.itemset_code,
        links.length,
        links.item_code,
        links.other_code,
        links.basket_count,
        links.with_item_count,
        links.with_other_count,
        links.rest_count,
        sum({{ basketry.expected_in_band(
            'with_item.basket_count', 'with_other.basket_count', 'rest.basket_count', 'rest.band - (links.length - 2)'
        ) }}) as expected_count
    from links
    inner join band_counts as with_item on links.with_item_code = with_item.itemset_code
    inner join band_counts as with_other
        on links.with_other_code = with_other.itemset_code and with_item.band = with_other.band
    inner join band_counts as rest on links.rest_code = rest.itemset_code and with_item.band = rest.band
    group by all

),

bounded as (

    select /*+ broadcast(bounds) */
        expectations.*,
        bounds.log_critical_value
    from expectations
    inner join bounds on expectations.scope_code = bounds.scope_code and expectations.length = bounds.length

),

-- A link that fails the size test from its rarer side makes no rule significant, and is spared Fisher's.
screened as (

    select
        *,
        {{ basketry.log_chernoff_bound('basket_count', 'least(with_item_count, with_other_count)', 'expected_count') }}
        <= log_critical_value as is_promising
    from bounded

),

margins as (

    select
        {%- for count in counts %}
        if(is_promising, {{ count }}, null) as {{ count }},
        {%- endfor %}
        itemset_code,
        item_code,
        other_code,
        expected_count,
        log_critical_value
    from screened

),

tested as (

    {{ basketry.with_fisher_test('margins', *counts, ceiling='log_critical_value') }}

)

select
    itemset_code,
    item_code,
    other_code,
    expected_count,
    log_critical_value,
    coalesce(log_p <= log_critical_value, false) as passes_fisher
from tested
