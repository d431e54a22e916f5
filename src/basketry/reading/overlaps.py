"""Exports whose periods overlap hold some baskets twice."""

from collections.abc import Collection
from pathlib import Path

from basketry.reading.workspace import Workspace, parquet_sql

PLACES = {"ordered_at": "try_cast(ordered_at as date)", "day": "day_of(day)", "store": "store"}


def without_copies(written: Path, ids: list[str], roles: Collection[str], space: Workspace) -> Path:
    """One copy of each basket: the fullest, from the latest export, as an order may have changed.

    Two files overlap if most `ids` that they share have the same items, and else they reuse ids.
    """
    key = ", ".join([*ids, *(sql for role, sql in PLACES.items() if role in roles)])
    latest = "max(max(ordered_at)) over (partition by file)" if "ordered_at" in roles else "0"
    lines = f"(select *, row({key}) as basket from {parquet_sql(written)})"
    space.rows(f"""create table copies as
        with parts as (
            select basket, file, count(*) as lines, sum(hash(item)) as items, {latest} as latest
            from {lines} where columns('^basket_') is not null group by basket, file
        ), shared as (
            select *, first(file) over best as kept, items = first(items) over best as is_same
            from parts where basket in (select basket from parts group by 1 having count(*) > 1)
            window best as (partition by basket order by lines desc, latest desc, file desc)
        )
        from shared where file != kept
        qualify avg(is_same::int) over (partition by least(file, kept), greatest(file, kept)) > 0.5
    """)
    if not (count := space.rows("select sum(lines) from copies")[0][0]):
        return written
    space.left_out["lines of baskets that another file also holds"] += count
    return space.write(f"""select * exclude (basket) from {lines} as lines anti join copies
        on lines.basket is not distinct from copies.basket and lines.file = copies.file""")
