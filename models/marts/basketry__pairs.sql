{%- set settings = basketry.settings() %}
{%- set counts = {
    'n': 'pairs.basket_count', 'a': 'item.basket_count', 'c': 'other.basket_count', 'total': 'item.total_baskets'
} %}
-- depends_on: {{ ref('int_basketry__item_codes') }} {{ ref('int_basketry__scopes') }}

with items as (

    select * from {{ ref('int_basketry__item_supports') }}
    where is_frequent

),

pairs as (

    select
        *,
        explode(array(0, 1)) as side
    from {{ ref('int_basketry__itemset_supports') }}
    where length = 2

)

select /*+ broadcast(item, other) */
    item.segment,
    item.level,
    item.scope_id,
    item.build_id,
    item.item_key,
    item.item_id,
    item.item_name,
    other.item_key as other_item_key,
    other.item_id as other_item_id,
    other.item_name as other_item_name,
    pairs.basket_count,
    pairs.support,
    {{ basketry.measure('confidence', **counts) }} as confidence,
    {{ basketry.measure('lift', **counts) }} as lift,
    {{ basketry.is_cross_category('array(item.category)', 'array(other.category)', settings) }} as is_cross_category,
    {%- for name, revenue in {
        'item_revenue': 'sales.revenues[pairs.side]',
        'other_item_revenue': 'sales.revenues[1 - pairs.side]',
        'basket_revenue': 'sales.basket_revenue',
    }.items() %}
    cast({{ revenue if settings.amount else 'null' }} as decimal(38, 6)) as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
from pairs
inner join items as item on pairs.item_codes[pairs.side] = item.item_code
inner join items as other on pairs.item_codes[1 - pairs.side] = other.item_code
{%- if settings.amount %}
inner join {{ ref('int_basketry__itemset_revenues') }} as sales on pairs.item_codes = sales.item_codes
{%- endif %}
