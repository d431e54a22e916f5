{%- set settings = basketry.settings() %}

with sequences as (

    select * from {{ basketry.input('int_basketry__sequence_counts') }}

),

customers as (

    select * from {{ ref('int_basketry__sequence_customers') }}

),

expectations as (

    select * from {{ ref('int_basketry__sequence_expectations') }}

),

items as (

    select * from {{ basketry.input('basketry__item_supports') }}

),

scopes as (

    select * from {{ basketry.input('int_basketry__scopes') }}

),

comparisons as (

    select count(*) as comparison_count from sequences
    where item_code != next_item_code

),

counted as (

    select /*+ broadcast(scopes) */
        scopes.segment,
        scopes.level,
        scopes.scope_id,
        scopes.build_id,
        sequences.item_code,
        sequences.next_item_code,
        sequences.basket_count,
        sequences.reverse_count,
        sequences.basket_count + sequences.reverse_count as either_count,
        customers.customer_count,
        customers.independence,
        customers.median_days,
        expectations.total_steps,
        expectations.antecedent_count,
        expectations.consequent_count,
        expectations.expected_count,
        {{ basketry.log_critical_value(2, 'scopes.repeated_item_count', settings) }} as log_critical,
        ln(cast({{ settings.alpha }} as double) / greatest(comparisons.comparison_count, 1)) as log_sign_critical
    from sequences
    inner join customers on sequences.sequence_code = customers.sequence_code
    inner join expectations on sequences.sequence_code = expectations.sequence_code
    inner join scopes on sequences.scope_code = scopes.scope_code
    cross join comparisons

),

tested as (

    {{ basketry.with_fisher_test(
        'counted', 'basket_count', 'antecedent_count', 'consequent_count', 'total_steps', ceiling='log_critical'
    ) }}

),

judged as (

    select
        *,
        {{ basketry.adjusted_lift_lower('basket_count', 'antecedent_count', 'expected_count', 'independence') }}
            as adjusted_lift_lower,
        independence * {{ basketry.log_chernoff_bound('basket_count', 'antecedent_count', 'expected_count') }}
            as log_adjusted_p,
        {{ basketry.log_chernoff_bound('basket_count', 'either_count', '(either_count / 2)') }} as log_sign_p
    from tested

)

select /*+ broadcast(item, next_item) */
    judged.segment,
    judged.level,
    judged.scope_id,
    judged.build_id,
    item.item_key,
    item.item_id,
    item.item_name,
    next_item.item_key as next_item_key,
    next_item.item_id as next_item_id,
    next_item.item_name as next_item_name,
    judged.basket_count,
    judged.reverse_count,
    judged.customer_count,
    judged.basket_count / judged.antecedent_count as confidence,
    judged.expected_count,
    judged.basket_count / judged.expected_count as adjusted_lift,
    judged.adjusted_lift_lower,
    judged.median_days,
    coalesce(greatest(judged.log_p, judged.log_adjusted_p) <= judged.log_critical, false) as is_significant,
    judged.log_sign_p <= judged.log_sign_critical and judged.basket_count > judged.reverse_count as is_one_way,
    judged.item_code = judged.next_item_code as is_repeat
from judged
inner join items as item on judged.item_code = item.item_code
inner join items as next_item on judged.next_item_code = next_item.item_code
