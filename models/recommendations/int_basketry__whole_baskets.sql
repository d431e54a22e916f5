{{ config(materialized='ephemeral') }}

with whole as (

    {{ basketry.whole_scope() }}

)

select /*+ broadcast(whole) */ baskets.*
from {{ basketry.input('int_basketry__baskets') }} as baskets
inner join {{ basketry.dialect().lookup('whole') }} as whole on baskets.scope_code = whole.scope_code
where not baskets.is_oversized
