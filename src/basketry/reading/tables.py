"""Reads data whose values have types: workbooks, Parquet and tables in memory."""

import contextlib
import re
from collections.abc import Iterator, Set
from dataclasses import replace
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from basketry.reading import InputError, ReadOptions, listing, names
from basketry.reading.delimited import read_text
from basketry.reading.workspace import Source, Workspace, file_sql, literal


def read_workbook(path: Path, options: ReadOptions, space: Workspace) -> Source:
    with path.open("rb") as file:
        # Calamine reports merged cells in every format but OpenDocument.
        merges = b"opendocument" not in file.read(100)
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
    wanted = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    wanted = [names.find(options.sheet, book.sheet_names) or ""] if options.sheet else wanted
    if not any(wanted):
        raise InputError(f"Pass --sheet with one of these: {listing(book.sheet_names)}.")
    # The first sheet is often a cover or a summary.
    sheets = (book.get_sheet_by_name(name, load_merged_cells=merges) for name in wanted)
    sheet = next(sheets)
    for other in sheets:
        if unread := min(sheet.height, other.height):
            space.left_out["rows on other sheets"] += unread
        sheet = max(sheet, other, key=lambda sheet: sheet.height)
    values = sheet.to_python(skip_empty_area=False)
    # An order number merged down its lines is stored in the top cell only.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else []:
        for row in values[top + 1 : bottom + 1]:
            row[left : left + 1] = values[top][left : left + 1]
    others = listing(name for name in book.sheet_names if name != sheet.name)
    space.choices.append(f"Sheet: {sheet.name!r}{others and '; not read: ' + others} (--sheet)")
    if not options.item_separator and options.layout != "baskets" and _holds_csv(values):
        text = "\n".join(_cell_text(row[0]) for row in values)
        (copy := space.new_file()).write_text(text, "utf-8")
        return read_text(copy, replace(options, encoding="utf-8"), space)

    def scan(width: int, skip: int) -> str:
        columns = enumerate(zip(*values[skip:], strict=True))
        table = pa.table({str(index): _cell_values(cells) for index, cells in columns})
        return read_table(table, space).scan(width, skip)

    return Source(lambda: (list(map(_cell_text, row)) for row in values), scan)


def _holds_csv(values: list[list[Any]]) -> bool:
    """A spreadsheet that expects another delimiter puts each line of a CSV file in one cell."""
    if not values or any(str(cell).strip() for row in values for cell in row[1:]):
        return False
    mark = ";" if ";" in (header := str(values[0][0])) else ","
    width, *widths = (re.sub('".*?"', "", str(row[0])).count(mark) for row in values)
    is_table = width > 0 and widths.count(width) > 0.8 * sum(map(bool, widths))
    return is_table and any(map(names.fits, header.split(mark)))


def _cell_values(cells: tuple[Any, ...]) -> list[Any]:
    # A spreadsheet keeps 15 digits, so a longer number is written out as rounded.
    if all(cell == "" or (type(cell) in (int, float) and abs(cell) < 1e15) for cell in cells):
        return [None if cell == "" else float(cell) for cell in cells]
    if all(cell == "" or (isinstance(cell, date) and cell.year > 1900) for cell in cells):
        # 1900 is a placeholder. Midnight comes as a date, to which Arrow would cut later times.
        has_times = any(isinstance(cell, datetime) for cell in cells)
        return [
            datetime.combine(c, time()) if has_times and type(c) is date else c or None
            for c in cells
        ]
    return list(map(_cell_text, cells))


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < 1e15 else f"{value:.14e}"
    # Among cells of text, 1.125 could be taken for thousands, and 1.1250 cannot.
    return re.sub(r"\.\d{3}$", r"\g<0>0", str(value)) if isinstance(value, float) else str(value)


def read_parquet(path: Path, space: Workspace) -> Source:
    files = sorted(path.rglob("[!._]*.parquet")) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path} has no .parquet files. For another format, pass each file.")
    table = f"""read_parquet([{", ".join(map(file_sql, files))}],
        union_by_name = true, hive_partitioning = {path.is_dir()}, hive_types_autocast = false)"""
    return _typed(table, pq.read_schema(files[0]), space)


def read_table(data: Any, space: Workspace) -> Source:
    if hasattr(data, "reset_index"):
        data = data.to_frame() if data.ndim == 1 else data
        data = data.reset_index([name for name in data.index.names if name not in (None, *data)])
        data = pa.table([_as_arrow(one) for _, one in data.items()], names.unique(map(str, data)))
    elif not hasattr(data, "__arrow_c_stream__"):
        raise InputError(f"Pass a path or a pandas, Polars or Arrow table, not {type(data)}.")
    table = pa.table(data)
    space.database.register(view := f"table_{id(table)}", table)
    return _typed(view, table.schema, space)


def _as_arrow(series: Any) -> Any:
    series = series.sparse.to_dense() if hasattr(series.dtype, "fill_value") else series
    with contextlib.suppress(pa.ArrowException):
        if not isinstance((array := pa.array(series)).type, pa.BaseExtensionType):
            return array
    # Such as periods, or ids that are partly numbers and partly text.
    return pa.array(series.map(lambda x: list(x) if isinstance(x, Set) else x).astype("string"))


def _typed(table: str, schema: Any, space: Workspace) -> Source:
    header = space.database.sql(f"from {table}").columns
    values = {name: f"#{n}" for n, name in enumerate(header, 1) if "__index_level_" not in name}
    for field in schema:
        # Only an Arrow schema knows the zone of the shop's clock.
        if (zone := getattr(field.type, "tz", None)) and (value := values.get(field.name)):
            place, shift = ("UTC", zone) if zone[0] in "+-" else (zone, "00:00")
            values[field.name] = f"timezone({literal(place)}, {value}) + interval {literal(shift)}"
    scan = f"select {', '.join(values.values())} from {table}"

    def rows() -> Iterator[list[str]]:
        yield list(values)
        result = space.database.execute(f"select ifnull(as_text(columns(*)), '') from ({scan})")
        yield from map(list, iter(result.fetchone, None))

    return Source(rows, lambda *_: scan, has_names=True)
