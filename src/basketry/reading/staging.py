"""Stores the data as a row per order line, where DuckDB can examine it in bounded memory."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from basketry.reading import names
from basketry.reading.evidence import column, filled, reach
from basketry.reading.interface import Data, InputError, ReadOptions, listing, parts
from basketry.reading.items import Layout
from basketry.reading.layouts import find_start, weigh
from basketry.reading.sources import Row, Workspace, as_text, file_sql, literal, open_source

SAMPLE_ROWS = 2_000
TOTAL = re.compile(r"(grand )?totals?:?|sum|summe|합계", re.IGNORECASE)
Sample = dict[str, list[str]]  # The first values of each column.


@dataclass
class Lines:
    space: Workspace
    query: str  # Has `row`, and each column as `quoted`.
    types: dict[str, str]  # Where a row is a basket, the last two are its number and the item.
    kind: str
    usual_decimal: str | None
    aside: list[str]  # Columns that are not about one sale, and so never guessed.
    file: str | None = None  # Of several files: the column that tells them apart.

    def text(self, name: str) -> str:
        return as_text(quoted(name), self.types[name])

    def resolve(self, text: str) -> str:
        return names.find(text, self.types) or text

    @cached_property
    def sample(self) -> Sample:
        cells = ", ".join(f"ifnull({self.text(name)}, '')" for name in self.types)
        rows = self.space.rows(f"select {cells} from ({self.query} limit {SAMPLE_ROWS})")
        return {name: column(rows, index) for index, name in enumerate(self.types)}


def quoted(name: str) -> str:
    """SQL for one of the file's columns. The prefix keeps them apart from ours."""
    return '"_' + name.replace('"', '""') + '"'


def stage(data: Data, options: ReadOptions, space: Workspace) -> Lines:
    if len(files := parts(data)) < 2:
        return _stage_one(files[0] if files else data, options, space)
    staged = []
    for file in files:
        try:
            staged.append(_stage_one(file, options, space))
        except InputError as error:
            error.args = (f"{file}: {error}",)
            raise
    types, queries = staged[0].types, []
    mixed = {name for one in staged for name, _ in one.types.items() ^ types.items()}
    origin = names.unique([*types, "file"])[-1]
    for file, one in zip(files, staged, strict=True):
        if odd := sorted(one.types.keys() ^ types.keys()):
            raise InputError(f"Only one of {files[0]} and {file} has the columns {listing(odd)}.")
        values = "".join(f", {one.text(n) if n in mixed else quoted(n)} {quoted(n)}" for n in types)
        queries.append(f"select row, {literal(file)} {quoted(origin)} {values} from ({one.query})")
    types = {origin: "VARCHAR"} | types | dict.fromkeys(mixed, "VARCHAR")
    return replace(staged[0], query=" union all ".join(queries), types=types, file=origin)


def _stage_one(data: Data, options: ReadOptions, space: Workspace) -> Lines:
    source = open_source(data, options, space)
    options = replace(options, header_row=1, skip_rows=0) if source.has_names else options
    layout, first_row = _find_layout(source.rows(), options, space)
    columns, scan = names.unique(layout.header), source.scan(len(layout.header), first_row)
    kinds = space.database.sql(scan).types
    types = {columns[index]: str(kinds[index]) for index in sorted(layout.kept)}
    # A number beside a whole basket is not one item's quantity or amount.
    aside = [name for name in types if layout.kind != "lines" and names.fits(name, *names.MEASURES)]
    if layout.kind == "lines":
        query = _scanned(scan, first_row, layout.header, [*types.values()])
    else:
        query = _unpacked(islice(source.rows(), first_row - 1, None), layout, types, space)
        types |= zip(names.unique([*types, "row", "item"])[-2:], ("BIGINT", "VARCHAR"), strict=True)
    _, table = space.store(f"from ({query}) as t(row, skipped, {', '.join(map(quoted, types))})")
    skipped = space.rows(f"select skipped, count(*) from {table} where skipped > '' group by 1")
    space.choices += [f"Skipped {what}: {count:,}" for what, count in sorted(skipped)]
    query = f"from {table} where skipped is null"
    return Lines(space, query, types, layout.kind, source.usual_decimal, aside)


def _find_layout(rows: Iterator[Row], options: ReadOptions, space: Workspace) -> tuple[Layout, int]:
    """The layout, and the number of the first row that holds data."""
    skip = options.skip_rows or 0
    read = dict(islice(rows, skip + (options.header_row or 0) + SAMPLE_ROWS))
    if not (sample := {n: cells for n, cells in read.items() if n > skip and reach(cells)}):
        raise InputError("There are no rows to read.")
    space.first_rows = "\n".join(f"  {n}: {listing(sample[n], 12)}" for n in islice(sample, 5))
    top, has_header = find_start(sample, options)
    header = sample.get(top) if has_header else None
    body = [cells for number, cells in sample.items() if number >= top and cells != header]
    if not body or top not in sample:
        raise InputError(f"There is no header in row {top}, or no rows below it (--header-row).")
    layout = weigh(header or [""] * max(map(reach, body)), body, options)

    found = f"row {top}" if header else f"none; the data starts with {listing(filled(body[0]), 3)}"
    space.choices.append(f"Header: {found} (--header-row)")
    if titles := filled(" ".join(filled(read[number])) for number in range(1, top)):
        space.choices.append(f"Skipped above the table: {listing(titles, limit=3)} (--skip-rows)")
    space.choices.append(f"Layout: {layout.describe()} (--layout)")
    return layout, top + has_header


def _scanned(scan: str, first_row: int, header: list[str], types: list[str]) -> str:
    named = {f"#{position}": literal(name) for position, name in enumerate(header, start=1)}
    cells = [f"cell({c})" if kind == "VARCHAR" else c for c, kind in zip(named, types, strict=True)]
    same = " and ".join(f"{c}::varchar is not distinct from cell({n})" for c, n in named.items())
    return f"""select row_number() over () + {first_row - 1}, case
            when {" is null and ".join(named)} is null then 'empty rows'
            when {same} then 'repeats of the header'
        end, * from (select {", ".join(cells)} from ({scan}))"""


def _unpacked(rows: Iterator[Row], layout: Layout, types: dict[str, str], space: Workspace) -> str:
    with (path := space.new_file()).open("w", encoding="utf-8") as file:
        for number, cells in rows:
            line: dict[str, object] = {"row": number, "items": [""]}
            if not any(map(str.strip, cells)) or cells == layout.header:
                line["skipped"] = "repeats of the header" if reach(cells) else "empty rows"
            elif layout.kind == "onehot" and TOTAL.fullmatch(cells[0].strip()):
                line["skipped"] = "rows of totals"
            else:
                line["cells"] = [cells[i] for i in sorted(layout.kept) if i < len(cells)]
                # A basket without items becomes a blank line, which is reported as left out.
                line["items"] = layout.items(number, cells) or [""]
            file.write(json.dumps(line) + "\n")
    kept = "".join(f"try_cast(cell(cells[{i}]) as {t}), " for i, t in enumerate(types.values(), 1))
    columns = {"row": "bigint", "skipped": "varchar", "cells": "varchar[]", "items": "varchar[]"}
    return f"""select row, skipped, {kept} row, cell(unnest(items))
        from read_json({file_sql(path)}, columns = {columns}, format = 'newline_delimited')"""
