"""Reshapes each layout to a row per order line."""

import re
from collections import Counter
from collections.abc import Iterator

from basketry.reading import names
from basketry.reading.formats.source import Row
from basketry.reading.interface import InputError, listing
from basketry.reading.layouts import Layout
from basketry.reading.patterns import COUNT, NO, YES, filled, reach, split_items

TOTAL = re.compile(r"(grand )?totals?:?|sum|summe|합계", re.IGNORECASE)


def line_columns(layout: Layout) -> list[str]:
    """Where a row is a whole basket, the last two are made: the row's number and the item."""
    columns = names.column_names(layout.header)
    if layout.kind == "lines":
        return columns
    kept = [columns[index] for index in layout.kept]
    return [*kept, names.unused("row", kept), names.unused("item", kept)]


def describe(layout: Layout) -> str:
    kind = {
        "lines": "a line per row",
        "baskets": "a basket per row",
        "onehot": "a column per item",
    }[layout.kind]
    if layout.separator:
        kind += f", items separated by {layout.separator!r}"
    if layout.kept:
        kind += f"; not items: {listing(line_columns(layout)[:-2])}"
    return f"Layout: {kind} (--layout)"


def order_lines(rows: Iterator[Row], layout: Layout, skipped: Counter[str]) -> Iterator[Row]:
    """Each line keeps the number of the row it came from, for messages."""
    body = _body(rows, layout, skipped)
    return body if layout.kind == "lines" else _unpack(body, layout, skipped)


def _body(rows: Iterator[Row], layout: Layout, skipped: Counter[str]) -> Iterator[Row]:
    """The rows below the header, each at least as wide as it."""
    header, width = layout.header, len(layout.header)
    for row in rows:
        number, cells = row
        if number < layout.first_row:
            continue
        if not (cells and cells[0].strip()) and not filled(cells):
            skipped["empty rows"] += 1
        elif cells == header:
            skipped["repeats of the header"] += 1
        elif len(cells) == width:
            yield row
        elif layout.kind == "baskets":
            yield number, cells + [""] * (width - len(cells))
        elif reach(cells) <= width:
            yield number, (cells + [""] * width)[:width]
        else:
            raise InputError(
                f"Row {number:,} has {reach(cells)} cells, but the table has {width} columns. "
                "Quote the cell that holds the delimiter, or pass --delimiter or --layout baskets."
            )


def _unpack(rows: Iterator[Row], layout: Layout, skipped: Counter[str]) -> Iterator[Row]:
    kept = set(layout.kept)
    for number, cells in rows:
        described = [cells[index] for index in layout.kept]
        if layout.kind == "baskets":
            items = [cell for index, cell in enumerate(cells) if index not in kept]
            if layout.separator:
                items = [item for cell in items for item in split_items(cell, layout.separator)]
        elif any(TOTAL.fullmatch(cell.strip()) for cell in cells[:1]):
            skipped["rows of totals"] += 1
            continue
        else:
            items = [
                layout.header[index]
                for index, cell in enumerate(cells)
                if cell not in NO and index not in kept and _is_marked(cell, number, layout, index)
            ]
        # A basket without items becomes one blank line, which the analysis reports as left out.
        for item in [item for item in items if item.strip()] or [""]:
            yield number, [*described, str(number), item]


def _is_marked(cell: str, row: int, layout: Layout, index: int) -> bool:
    text = cell.strip().lower()
    if text in YES or text in NO:
        return text in YES
    if COUNT.fullmatch(text):
        return bool(text.strip("0.,"))
    raise InputError(
        f"Row {row:,} has {listing([cell])} under the item {listing([layout.header[index]])}, "
        "which is not yes, no or a count. Correct the cell, or pass --layout."
    )
