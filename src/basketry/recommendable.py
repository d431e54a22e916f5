"""The item ids that may be offered, from a file, a table or a list."""

import os
from collections.abc import Iterator
from importlib.resources import files
from itertools import zip_longest
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from basketry.dbt_project import LINES, RECOMMENDABLE
from basketry.options import as_data, as_id, as_list, is_table
from basketry.reading import InputError, Loaded, ReadOptions, listing, names
from basketry.reading.sources import open_source
from basketry.reading.workspace import Workspace, parquet_sql


def write_recommendable(stock: Any, orders: Loaded, folder: Path) -> str:
    """Write the ids beside the order lines in `folder`, and say what was read.

    They are in the column that holds the orders' ids, so a file needs no header.
    """
    with duckdb.connect() as database:
        space = Workspace(database, folder, [])
        lines = parquet_sql(folder / LINES)
        query = f"select distinct ({orders.settings['item_id']})::varchar from {lines}"
        sold = {names.fold(item) for (item,) in space.rows(query) if item}
        columns = [[as_id(cell) for cell in column if cell] for column in _columns(stock, space)]

    def matches(column: list[str]) -> list[str]:
        return [cell for cell in dict.fromkeys(column) if names.fold(cell) in sold]

    # A quantity or a row index may hold the same numbers as the ids, so a name goes before a count.
    best = max(
        filter(matches, columns),
        key=lambda column: (names.fits(column[0], "item"), len(matches(column))),
        default=None,
    )
    if best is None:
        examples = listing(sorted(sold)[:3])
        raise InputError(f"--recommendable has none of the orders' item ids, such as {examples}.")
    ids = matches(best)
    pq.write_table(pa.table({"item_id": ids}), folder / RECOMMENDABLE)
    return f"May be offered, of the items sold: {listing(ids, limit=3)} (--recommendable)"


def _columns(stock: Any, space: Workspace) -> Iterator[tuple[str | None, ...]]:
    if not isinstance(stock, str | os.PathLike) and not is_table(stock):
        yield tuple(map(as_id, as_list(stock)))
        return
    space.database.execute(files("basketry.reading").joinpath("notations.sql").read_text("utf-8"))
    failures = []
    # A bare list has no delimiter, though its ids may hold spaces or commas: read it whole too.
    for delimiter in (None, "tab"):
        try:
            source = open_source(as_data(stock), ReadOptions(delimiter=delimiter), space)
            yield from zip_longest(*source.rows())
        except InputError as error:
            failures.append(error)
    if len(failures) > 1:
        raise InputError(f"--recommendable cannot be read. {failures[0]}")
