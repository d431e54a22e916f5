{%- set sql = basketry.dialect() %}

with pairs as (

    select * from {{ ref('int_basketry__directed_pairs') }}

),

ranked as (

    select
        item_code,
        other_code,
        weight / {{ basketry.shrunk('item_weight') }} as share,
        row_number() over (partition by item_code order by {{ sql.most_first('weight', 'sales_rank') }}) as place
    from pairs

)

select
    item_code,
    other_code,
    cast(ceil(1e14 * share * share * share) as bigint) as claim
from ranked
where place <= {{ [50, basketry.settings().top_n] | max }}
