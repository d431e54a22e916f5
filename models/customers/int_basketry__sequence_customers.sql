{{ config(materialized='ephemeral') }}
{%- set sql = basketry.dialect() %}

with sequences as (

    select * from {{ basketry.input('int_basketry__sequence_counts') }}
    where is_frequent

),

tails as (

    select * from {{ ref('int_basketry__visit_tails') }}

),

occurrences as (

    select /*+ broadcast(sequences) */
        tails.customer_id,
        tails.days_to_next,
        tails.is_forward,
        tails.anchor_code,
        {{ sql.explode('tails.other_codes') }} as other_code
    from tails
    semi join sequences on tails.anchor_code = sequences.anchor_code and tails.is_forward = sequences.is_forward

),

coded as (

    select
        customer_id,
        days_to_next,
        {{ basketry.sequence_code() }} as sequence_code
    from occurrences
    where other_code > anchor_code or (other_code = anchor_code and is_forward)

),

matched as (

    select /*+ broadcast(sequences) */ coded.*
    from coded
    semi join sequences on coded.sequence_code = sequences.sequence_code

),

by_customer as (

    select
        sequence_code,
        customer_id,
        count(*) as basket_count
    from matched
    group by sequence_code, customer_id

),

customers as (

    select
        sequence_code,
        count(*) as customer_count,
        {{ basketry.independence('sum(basket_count)', basketry.repeat_pairs()) }} as independence
    from by_customer
    group by sequence_code

),

waits as (

    select
        sequence_code,
        cast(median(days_to_next) as double) as median_days
    from matched
    group by sequence_code

)

select
    customers.*,
    waits.median_days
from customers
inner join waits on customers.sequence_code = waits.sequence_code
