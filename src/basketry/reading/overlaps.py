"""Exports whose periods overlap hold some baskets twice."""

from collections.abc import Collection
from pathlib import Path

from basketry.reading.workspace import Workspace, parquet_sql


def without_copies(written: Path, roles: Collection[str], space: Workspace) -> Path:
    """The lines, less those of each basket that another file holds with the very same lines."""
    key = ", ".join(role for role in roles if role.startswith("basket_"))
    line = ", ".join(role for role in roles if role != "file")
    lines = parquet_sql(written)
    space.rows(f"""create table copies as
        select {key}, file, count(*) as lines, sum(hash({line})) as content from {lines}
        where columns('^basket_') is not null group by {key}, file
        qualify row_number() over (partition by {key}, content order by file) > 1""")
    [(count,)] = space.rows("select sum(lines) from copies")
    if not count:
        return written
    space.left_out.append(f"Left out: baskets that another file also holds (lines: {count:,}).")
    return space.write(f"from {lines} anti join copies using ({key}, file)")
