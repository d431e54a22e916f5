{%- set settings, sql = basketry.settings(), basketry.dialect() %}
{%- set positions = range(basketry.longest_itemset()) %}

with itemsets as (

    select * from {{ basketry.input('int_basketry__itemsets') }}

),

baskets as (

    select * from {{ basketry.input('int_basketry__baskets') }}
    where not is_oversized

),

holdings as (

    {{ basketry.baskets_holding('itemsets', 'baskets', with_amounts=settings.amount) }}

)

select
    itemset_code,
    period_start,
    {%- if settings.amount %}
    {%- for position in positions %}
    cast(sum(amount_{{ position }}) as decimal(28, 6)) as revenue_{{ position }},
    {%- endfor %}
    cast(sum(whole_amount) as decimal(28, 6)) as basket_revenue,
    {%- endif %}
    count(*) as basket_count
from holdings
group by all
