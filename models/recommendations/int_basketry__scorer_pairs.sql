{%- set condition = 'is_training' if basketry.shares_pair_counts() else 'true' %}
{{- basketry.check_workload(basketry.input('int_basketry__baskets')) }}

with baskets as (

    select * from {{ ref('int_basketry__scorer_baskets') }}
    where {{ condition }}

),

anchors as (

    select * from {{ basketry.input('int_basketry__catalog') }}
    where {{ condition }} and basket_count >= {{ basketry.settings().min_count }}

)

{{ basketry.count_pairs('baskets', 'anchors', basketry.partitions_for_scorer(), is_weighed=true) }}
