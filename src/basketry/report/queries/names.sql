select
    level,
    item_id as id,
    category,
    nullif(item_name, item_id) as item_name
from items
where segment = '(all)'
order by level asc, basket_count desc, item_id asc
