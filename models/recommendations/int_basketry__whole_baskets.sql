{{ config(materialized='ephemeral') }}

with whole as (

    select scope_code from {{ basketry.input('int_basketry__scopes') }}
    where segment = '(all)' and level = 'item'

)

select /*+ broadcast(whole) */ baskets.*
from {{ basketry.input('int_basketry__baskets') }} as baskets
inner join {{ basketry.dialect().lookup('whole') }} as whole on baskets.scope_code = whole.scope_code
where not baskets.is_oversized
