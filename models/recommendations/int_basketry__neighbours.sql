{{ config(access='public') }}
{%- set settings = basketry.settings() %}
{%- set counts = {
    'n': 'credits.basket_count', 'a': 'item.basket_count', 'c': 'other.basket_count', 'total': 'item.total_baskets'
} %}
{{- basketry.check_stock() }}

-- All that recommend() reads, its settings included, is in this one table: it can never mix two builds.
-- Like a mart, it changes only once the mining has passed its limits: {{ basketry.input('int_basketry__scopes') }}
with catalog as (

    select * from {{ basketry.input('int_basketry__catalog') }}

),

credits as (

    select * from {{ basketry.input('int_basketry__credits') }}

),

neighbours as (

    select /*+ broadcast(item, other) */
        credits.item_code,
        credits.other_code,
        other.prior,
        other.sales_rank,
        cast(floor(1e9 * credits.credit / {{ basketry.shrunk('item.weight') }}) as bigint) as weight,
        credits.basket_count,
        {{ basketry.measure('confidence', **counts) }} as confidence,
        {{ basketry.measure('lift', **counts) }} as lift
    from credits
    inner join catalog as item on credits.item_code = item.item_code
    inner join catalog as other on credits.other_code = other.item_code
    where other.is_recommendable

),

items as (

    select
        *,
        case
            when is_recommendable
                then row_number() over (partition by is_training, is_recommendable order by sales_rank)
        end as overall_place,
        case
            when is_recommendable
                then row_number() over (partition by is_training, is_recommendable, category order by sales_rank)
        end as category_place
    from catalog

)

{%- set of_neighbours = ['other_code', 'prior', 'weight', 'basket_count', 'confidence', 'lift'] %}
{%- set of_items = ['item_key', 'match_id', 'item_id', 'item_name', 'category', 'overall_place', 'category_place'] %}

select
    item_code,
    sales_rank,
    {{ of_neighbours | join(', ') }},
    null as {{ of_items | join(', null as ') }},
    {{ settings.top_n }} as top_n,
    {{ settings.ignore_case | lower }} as ignores_case
from neighbours

union all

select
    item_code,
    sales_rank,
    null as {{ of_neighbours | join(', null as ') }},
    {{ of_items | join(', ') }},
    {{ settings.top_n }} as top_n,
    {{ settings.ignore_case | lower }} as ignores_case
from items
