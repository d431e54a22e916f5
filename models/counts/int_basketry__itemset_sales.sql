{%- set settings = basketry.settings() %}
{{- config(enabled=true if settings.amount or settings.period else false) }}
{%- set lengths = range(1, basketry.longest_itemset() + 1) %}

-- Bitmaps count baskets but cannot add up money, so this finds the baskets of each frequent itemset:
-- those of its prefix that also hold its last item.
with itemsets as (

    select
        item_codes,
        length,
        slice(item_codes, 1, length - 1) as prefix_codes,
        element_at(item_codes, -1) as last_code
    from {{ ref('int_basketry__itemset_supports') }}

),

found_1 as (

    select
        item_codes as basket_codes,
        {%- if settings.amount %}
        amounts,
        whole_amount,
        {%- endif %}
        {{ basketry.period_start('ordered_at', settings) }} as period_start,
        array(item_code) as item_codes
    from {{ ref('int_basketry__baskets') }}
        lateral view explode(item_codes) as item_code
    where not is_oversized

)

{%- for length in lengths[1:] %},

found_{{ length }} as (

    select /*+ broadcast(itemsets) */
        found.basket_codes,
        {%- if settings.amount %}
        found.amounts,
        found.whole_amount,
        {%- endif %}
        found.period_start,
        itemsets.item_codes
    from found_{{ length - 1 }} as found
    inner join itemsets on found.item_codes = itemsets.prefix_codes
    where itemsets.length = {{ length }} and array_contains(found.basket_codes, itemsets.last_code)

)
{%- endfor %}

{% for length in lengths %}
select
    item_codes,
    period_start,
    {%- if settings.amount %}
    array(
        {%- for position in range(length) %}
        sum(amounts[int(array_position(basket_codes, item_codes[{{ position }}])) - 1]){{ ',' if not loop.last }}
        {%- endfor %}
    ) as revenues,
    {{ 'sum(whole_amount)' if length == 2 else 'null' }} as basket_revenue,
    {%- endif %}
    count(*) as basket_count
from found_{{ length }}
group by item_codes, period_start
{{ 'union all' if not loop.last }}
{%- endfor %}
