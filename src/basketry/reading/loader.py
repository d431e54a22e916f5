"""The steps from a file to its order lines, in order."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import sqlglot

from basketry.reading import lines, names, staging
from basketry.reading.conversions import Converter
from basketry.reading.formats import open_source
from basketry.reading.formats.source import Row
from basketry.reading.interface import InputError, Loaded, ReadOptions, flag, listing
from basketry.reading.layouts import Layout, find_layout
from basketry.reading.output import Output
from basketry.reading.patterns import column, filled
from basketry.reading.roles import choose_roles

SAMPLE_ROWS = 1_000
LABELS = {
    "basket_id": "basket",
    "item_id": "item",
    **{role: role for role in ("item_name", "quantity", "amount", "ordered_at", "segment_by")},
}


def load_file(path: Path, options: ReadOptions, destination: Path) -> Loaded:
    options.validate()
    choices: list[str] = []
    source = open_source(path, options, choices)
    is_columnar = source.batches is not None

    skip = 0 if is_columnar else options.skip_rows or 0
    head = list(islice(source.rows, skip + (options.header_row or 0) + SAMPLE_ROWS))
    sample = [row for row in head[skip:] if filled(row[1])]
    if not sample:
        raise InputError(f"{path.name} has no rows to read.")
    layout = find_layout(sample, options, 1 if is_columnar else options.header_row)
    choices.append(lines.describe(layout))
    if not is_columnar:
        choices += _describe_start(layout, head)

    columns = lines.line_columns(layout)
    first_lines = [cells for _, cells in lines.order_lines(iter(head), layout, Counter())]
    if not first_lines:
        raise InputError(
            f"{path.name} has a header, {listing(layout.header)}, but no rows below it."
        )
    by_column = {name: column(first_lines, index) for index, name in enumerate(columns)}
    roles = choose_roles(by_column, options, layout.kind, choices)

    skipped: Counter[str] = Counter()
    if source.batches is not None and layout.kind == "lines":
        batches = staging.numbered(source.batches, first_row=1)
    else:
        rows = lines.order_lines(chain(head, source.rows), layout, skipped)
        batches = staging.batches_of_rows(rows, len(columns))
    with staging.stage(batches, columns) as stage:
        converter = Converter(stage, options, source.usual_decimal, choices)
        output = Output(stage, roles, converter, choices)
        settings = output.settings()
        stage.write(output.selected, destination)

    choices += [f"Skipped {what}: {count:,}" for what, count in skipped.items()]
    settings = {key: _for_duckdb(value) for key, value in settings.items()}
    return Loaded(settings, choices + _describe_columns(settings), [], options.segment_by)


def _for_duckdb(value: object) -> object:
    if isinstance(value, list):
        return [_for_duckdb(part) for part in value]
    if isinstance(value, dict):
        return {**value, "column": _for_duckdb(value["column"])}
    return sqlglot.transpile(str(value), read="spark", write="duckdb")[0]


def _describe_start(layout: Layout, head: list[Row]) -> Iterator[str]:
    if layout.header_row:
        yield f"Header: row {layout.header_row} (--header-row)"
    else:
        start = filled(head[layout.first_row - 1][1])
        yield f"Header: none; the data starts with {listing(start, limit=3)} (--header-row)"
    above = head[: (layout.header_row or layout.first_row) - 1]
    if titles := [" ".join(filled(cells)) for _, cells in above if filled(cells)]:
        yield f"Skipped above the table: {listing(titles, limit=3)} (--skip-rows)"
    if layout.kind == "lines":
        for cell, name in zip(layout.header, names.column_names(layout.header), strict=True):
            if cell.strip() and names.fold(cell) != names.fold(name):
                yield f"Renamed {cell!r} to {name!r}"


def _describe_columns(settings: dict[str, object]) -> list[str]:
    described = []
    for setting, option in LABELS.items():
        if sql := settings.get(setting):
            shown = " and ".join(sql) if isinstance(sql, list) else sql
            described.append(f"{option.replace('_', ' ').capitalize()}: {shown} ({flag(option)})")
    return described
