"""The carts to score, from any form that a caller has them in."""

from collections.abc import Iterable, Mapping
from typing import Any

import duckdb
import pyarrow as pa

from basketry.options import as_id, as_list, is_table
from basketry.reading import InputError, listing


def cart_lines(carts: Any) -> pa.Table:
    """Carts as a table of `basket_id` and `item_id`. A list's carts are numbered from 0."""
    if is_table(carts):
        baskets, items = _columns(carts, "basket_id", "item_id")
        return pa.table({"basket_id": baskets, "item_id": _ids(items.to_pylist())})
    if not isinstance(carts, Mapping):
        members = as_list(carts)
        has_carts = any(isinstance(m, Iterable) and not isinstance(m, str) for m in members)
        carts = dict(enumerate(members if has_carts else [members]))
    # An empty cart keeps one line with no item, and so gets the best sellers.
    lines = [(cart, item) for cart, items in carts.items() for item in as_list(items) or [None]]
    cart_ids = [cart for cart, _ in lines]
    return pa.table({"basket_id": cart_ids, "item_id": _ids(item for _, item in lines)})


def _columns(table: Any, *names: str) -> list[pa.ChunkedArray]:
    with duckdb.connect() as connection:
        rows = connection.register("given", table).table("given")
        if not set(names) <= set(rows.columns):
            raise InputError(
                f"The carts need the columns {listing(list(names))}, "
                f"but have {listing(rows.columns)}."
            )
        return list(rows.select(*names).to_arrow_table().columns)


def _ids(values: Iterable[object]) -> pa.Array:
    return pa.array([None if value is None else as_id(value) for value in values], pa.string())
