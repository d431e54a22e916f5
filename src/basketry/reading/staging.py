"""Stores the data as a row per order line, where DuckDB can examine it in bounded memory."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import duckdb

from basketry.reading import evidence, names
from basketry.reading.evidence import NO, NUMBER, YES, filled, reach
from basketry.reading.interface import Data, InputError, ReadOptions, listing, parts
from basketry.reading.layouts import KINDS, Layout, find_layout
from basketry.reading.sources import Row, Source, Workspace, as_text, file_sql, literal, open_source

SAMPLE_ROWS = 2_000
TOTAL = re.compile(r"(grand )?totals?:?|sum|summe|합계", re.IGNORECASE)


@dataclass
class Lines:
    """Columns go by position, so no text from the file is part of a query."""

    query: str
    """Has `row`, then `c0`, `c1` and so on."""
    types: dict[str, str]
    """By column name. Where a row is a whole basket, the last two are its number and the item."""
    kind: str
    usual_decimal: str | None
    file: str | None = None
    """Of several files: the column that tells them apart."""

    def value(self, name: str) -> str:
        return f"c{list(self.types).index(name)}"

    def text(self, name: str) -> str:
        return as_text(self.value(name), self.types[name])

    def sample(self, space: Workspace) -> dict[str, list[str]]:
        cells = ", ".join(f"ifnull({self.text(name)}, '')" for name in self.types)
        rows = space.rows(f"select {cells} from ({self.query} limit {SAMPLE_ROWS})")
        return {name: evidence.column(rows, index) for index, name in enumerate(self.types)}


def stage(data: Data, options: ReadOptions, space: Workspace, head: list[Row]) -> Lines:
    """Leaves the first rows in `head`, for a refusal to show."""
    files = parts(data)
    if not files or (len(files) > 1 and not all(isinstance(file, Path) for file in files)):
        raise InputError("Pass a path, a list of paths, or one table.")
    staged = []
    for file in files:
        try:
            staged.append(_stage_one(open_source(file, options, space), options, space, head))
        except InputError as error:
            error.args = (f"{file}: {error}",) if len(files) > 1 else error.args
            raise
    if len(files) == 1:
        return staged[0]
    first, queries = staged[0], []
    is_alike = {n: all(one.types.get(n) == t for one in staged) for n, t in first.types.items()}
    for file, one in zip(files, staged, strict=True):
        if odd := sorted(one.types.keys() ^ first.types.keys()):
            raise InputError(f"Only one of {files[0]} and {file} has the columns {listing(odd)}.")
        values = [one.value(name) if is_alike[name] else one.text(name) for name in first.types]
        selected = ", ".join(f"{sql} as c{i}" for i, sql in enumerate([literal(file), *values]))
        queries.append(f"select row, {selected} from ({one.query})")
    name = names.unique([*first.types, "file"])[-1]
    types = {
        name: "VARCHAR",
        **{n: t if is_alike[n] else "VARCHAR" for n, t in first.types.items()},
    }
    return Lines(" union all ".join(queries), types, first.kind, first.usual_decimal, name)


def _stage_one(source: Source, options: ReadOptions, space: Workspace, head: list[Row]) -> Lines:
    skip = 0 if source.has_names else options.skip_rows or 0
    rows = list(islice(source.rows(), skip + (options.header_row or 0) + SAMPLE_ROWS))
    head[:] = [row for row in rows[skip:] if reach(row[1])]
    if not head:
        raise InputError("There are no rows to read.")
    layout = find_layout(head, options, 1 if source.has_names else options.header_row)
    typed, columns = source.types(layout.first_row), names.unique(layout.header)
    types = {columns[index]: typed.get(index, "VARCHAR") for index in layout.kept}
    space.choices += _describe(layout, list(types), [] if source.has_names else rows)
    if layout.kind == "lines" and source.scan:
        query = _scanned(source.scan(len(types), layout.first_row), layout, list(types.values()))
    else:
        query = _unpacked(_body(source, layout), layout, list(types.values()), space)
    if layout.kind != "lines":
        row, item = names.unique([*types, "row", "item"])[-2:]
        types |= {row: "BIGINT", item: "VARCHAR"}

    try:
        _, stored = space.store(query)
    except duckdb.Error:
        for _ in _body(source, layout):
            pass  # This raises an error that names the row.
        raise
    skipped = space.rows(f"select skipped, count(*) from {stored} where skipped > '' group by 1")
    space.choices += [f"Skipped {what}: {count:,}" for what, count in sorted(skipped)]
    query = f"select * exclude (skipped) from {stored} where skipped is null"
    return Lines(query, types, layout.kind, source.usual_decimal)


def _describe(layout: Layout, kept: list[str], rows: list[Row]) -> Iterator[str]:
    separated = f", items separated by {layout.separator!r}" if layout.separator else ""
    others = f"; not items: {listing(kept)}" if kept and layout.kind != "lines" else ""
    yield f"Layout: {KINDS[layout.kind]}{separated}{others} (--layout)"
    top = layout.first_row - bool(reach(layout.header))
    if rows and reach(layout.header):
        yield f"Header: row {top} (--header-row)"
    elif rows:
        start = listing(filled(rows[top - 1][1]), limit=3)
        yield f"Header: none; the data starts with {start} (--header-row)"
    if titles := [" ".join(filled(cells)) for _, cells in rows[: top - 1] if filled(cells)]:
        yield f"Skipped above the table: {listing(titles, limit=3)} (--skip-rows)"


def _scanned(scan: str, layout: Layout, types: list[str]) -> str:
    values = [f"cell(c{i})" if kind == "VARCHAR" else f"c{i}" for i, kind in enumerate(types)]
    header = [f"cell({literal(name)})" for name in layout.header]
    columns = [f"c{index}" for index in range(len(types))]
    is_header = " and ".join(map("{}::varchar is not distinct from {}".format, columns, header))
    return f"""
        select
            row_number() over () + {layout.first_row - 1} as row, *,
            case
                when {" and ".join(f"{column} is null" for column in columns)} then 'empty rows'
                when {set(types) == {"VARCHAR"}} and {is_header} then 'repeats of the header'
            end as skipped
        from (select {", ".join(map("{} as {}".format, values, columns))} from ({scan}))"""


def _body(source: Source, layout: Layout) -> Iterator[Row]:
    width = len(layout.header)
    for number, cells in islice(source.rows(), layout.first_row - 1, None):
        if len(cells) > width and layout.kind != "baskets" and reach(cells) > width:
            raise InputError(
                f"Row {number:,} has {reach(cells)} cells, but the table has {width} columns. "
                "Quote the cell that holds the delimiter, or pass --delimiter or --layout baskets."
            )
        yield number, cells + [""] * (width - len(cells))


def _unpacked(rows: Iterator[Row], layout: Layout, types: list[str], space: Workspace) -> str:
    path, kept = space.new_file(), set(layout.kept)
    with path.open("w", encoding="utf-8") as file:
        for number, cells in rows:
            line: dict[str, object] = {"row": number, "items": [""]}
            if not any(map(str.strip, cells)):
                line["skipped"] = "empty rows"
            elif cells == layout.header:
                line["skipped"] = "repeats of the header"
            elif layout.kind == "onehot" and TOTAL.fullmatch(cells[0].strip()):
                line["skipped"] = "rows of totals"
            else:
                line["cells"] = [cells[index] for index in layout.kept]
                # A basket without items becomes a blank line, which is reported as left out.
                line["items"] = _items(number, cells, layout, kept) or [""]
            file.write(json.dumps(line) + "\n")
    values = [
        f"try_cast(replace(cells[{index}], ',', '.') as {kind})"
        if re.fullmatch(r"[\w ]+(\(\d+,\d+\))?", kind) and kind != "VARCHAR"
        else f"try_cast(cell(cells[{index}]) as {kind})"
        for index, kind in enumerate(types, start=1)
    ] + (["row", "cell(unnest(items))"] if layout.kind != "lines" else [])
    columns = {"row": "bigint", "skipped": "varchar", "cells": "varchar[]", "items": "varchar[]"}
    return f"""
        select row, {", ".join(f"{sql} as c{index}" for index, sql in enumerate(values))}, skipped
        from read_json({file_sql(path)}, columns = {columns}, format = 'newline_delimited')"""


def _items(row: int, cells: list[str], layout: Layout, kept: set[int]) -> list[str]:
    if layout.kind == "onehot":
        marks = {i: cell for i, cell in enumerate(cells) if cell not in NO and i not in kept}
        items = {
            layout.header[i]: cell.strip().lower() for i, cell in marks.items() if cell.strip()
        }
        for item, mark in items.items():
            if mark not in YES and mark not in NO and not NUMBER.fullmatch(mark):
                raise InputError(
                    f"Row {row:,} has {listing([mark])} under the item {listing([item])}, "
                    "which is not yes, no or a count. Correct the cell, or pass --layout."
                )
        return [item for item, mark in items.items() if mark not in NO and mark.strip("0.,")]
    found = filled(cell for index, cell in enumerate(cells) if index not in kept)
    if layout.separator:
        return filled(x for cell in found for x in evidence.split_items(cell, layout.separator))
    # A list that was saved without quotes around it falls apart into cells.
    if found and evidence.is_bracketed(whole := ",".join(found)) and found[0][-1] not in "]}":
        return filled(evidence.split_items(whole, ","))
    if len(found) == 1 and evidence.is_bracketed(found[0]):
        return filled(evidence.split_items(found[0], ","))
    return [evidence.item_of(item) if "|" in item else item for item in found]
