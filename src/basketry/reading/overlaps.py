"""Exports whose periods overlap hold some baskets twice."""

from collections.abc import Collection
from pathlib import Path

from basketry.reading.workspace import Workspace, parquet_sql

# What copies share beside their ids. A refund is no copy of its sale.
IDENTITY = {
    "ordered_at": "date_trunc('minute', try_cast(ordered_at as timestamp))",
    "day": "day",
    "store": "store",
    "customer": "customer",
    "quantity": "try_cast(quantity as double) > 0",
    "amount": "try_cast(amount as double) < 0",
}
CONTENT = {"item": "item", "quantity": "quantity", "amount": "try_cast(amount as decimal(18, 2))"}


def without_copies(written: Path, ids: list[str], roles: Collection[str], space: Workspace) -> Path:
    """One copy of each basket: the fullest, from the latest export, as an order may have changed.

    Tills reuse ids, and common baskets agree by chance. So two files overlap only if they agree on
    more different baskets than they disagree on.
    """
    key = ", ".join([*ids, *(sql for role, sql in IDENTITY.items() if role in roles)])
    line = ", ".join(sql for role, sql in CONTENT.items() if role in roles)
    latest = "max(max(ordered_at)) over (partition by file)" if "ordered_at" in roles else "0"
    lines = f"(select *, row({key}) as basket from {parquet_sql(written)})"
    space.rows(f"""create table copies as
        with parts as (
            select basket, file, count(*) as lines, sum(hash({line})) as content, {latest} as latest
            from {lines} where columns('^basket_') is not null group by basket, file
        ), shared as (
            select *, first(file) over best as kept, content = first(content) over best as agrees
            from parts where basket in (select basket from parts group by 1 having count(*) > 1)
            window best as (partition by basket order by lines desc, latest desc, file desc)
        )
        from shared where file != kept
        window pair as (partition by least(file, kept), greatest(file, kept))
        qualify count(distinct content) filter (agrees) over pair > count_if(not agrees) over pair
    """)
    if not (count := space.rows("select sum(lines) from copies")[0][0]):
        return written
    space.left_out["lines of baskets that another file also holds"] += count
    return space.write(f"""select * exclude (basket) from {lines} as lines anti join copies
        on lines.basket is not distinct from copies.basket and lines.file = copies.file""")
