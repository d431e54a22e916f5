"""A `Source` for each kind of data: text, workbooks, Parquet and tables in memory."""

import contextlib
import csv
import re
from collections.abc import Iterator, Set
from itertools import islice
from pathlib import Path
from typing import Any

import chardet
import clevercsv
import pyarrow as pa
import pyarrow.parquet as pq
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from basketry.reading import names
from basketry.reading.interface import InputError, ReadOptions, listing
from basketry.reading.sources import Row, Source, Workspace, as_text, file_sql, literal

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}
LONGEST_ROW = 16_000_000
BLOCK, DETECTED = 1 << 22, 1_000_000
# A word or two of French can score higher as Baltic or Vietnamese than as Windows-1252.
RARE, MODERN = ["cp1257", "cp1258"], chardet.EncodingEra.MODERN_WEB
csv.field_size_limit(max(LONGEST_ROW, csv.field_size_limit()))


def read_text(path: Path, options: ReadOptions, space: Workspace) -> Source:
    copy = _as_utf8(path, options, space)
    with copy.open(encoding="utf-8") as file:
        start = "".join(file.readlines(65_536))
    if re.search(r"(?im)^@relation\s[\s\S]*^@attribute\s", start):
        raise InputError("This is Weka's ARFF format. Save it from Weka as CSV.")
    if re.search(r"(?m)^\d+( \d+)+(:\d+:\d+( \d+)+| -1 .*-2) *$", start):
        raise InputError("This is SPMF's format for utilities or sequences. Keep only the items.")
    dialect = clevercsv.Detector().detect(start.replace("\0", ""), list(DELIMITERS.values()))
    escape = "\\" if dialect and dialect.escapechar == "\\" and '\\"' in start else None
    mark = options.delimiter or (dialect and dialect.delimiter)
    mark = mark or ("," if re.search("[,;|]", start) else " ")
    mark = {**DELIMITERS, "space": " ", "\\t": "\t"}.get(mark, mark)
    if len(mark) != 1 or mark in '"\r\n':
        raise InputError(f"--delimiter is {mark!r}; use one character, or tab or space.")
    space.choices.append(f"Delimiter: {mark!r} (--delimiter)")
    # Without `strict`, one stray quote swallows the rows after it.
    style: Any = {"delimiter": mark, "escapechar": escape, "skipinitialspace": True, "strict": True}

    def rows() -> Iterator[Row]:
        number = 0
        with copy.open(encoding="utf-8", newline="") as file:
            try:
                for number, cells in enumerate(csv.reader(file, **style), start=1):
                    is_hint = number == 1 and re.fullmatch("sep=.", mark.join(cells))
                    yield number, [] if is_hint else cells
            except csv.Error as error:
                found = f"Row {number + 1:,} has a quotation mark that does not close its cell"
                raise InputError(f"{found}. Correct the row, or pass --delimiter.") from error

    def scan(width: int, first_row: int) -> str:
        columns = {f"c{index}": "varchar" for index in range(width)}
        return f"""from read_csv({file_sql(copy)}, columns = {columns}, skip = {first_row - 1},
            header = false, delim = {literal(mark)}, quote = '"', escape = {literal(escape or '"')},
            auto_detect = false, hive_partitioning = false, null_padding = true, parallel = false,
            max_line_size = {LONGEST_ROW}, buffer_size = {2 * LONGEST_ROW})"""

    return Source(rows, scan, usual_decimal="point" if mark == "," else None)


def _as_utf8(path: Path, options: ReadOptions, space: Workspace) -> Path:
    with path.open("rb") as raw:
        # chardet scores only the start of its input, and lines of plain ASCII tell it nothing.
        telling = b"".join(
            line for line in islice(raw, DETECTED) if not line.isascii() or 0 in line
        )
    encoding = options.encoding or chardet.detect(
        telling, max_bytes=len(telling) + 1, encoding_era=MODERN, exclude_encodings=RARE
    ).get("encoding")
    if not encoding:
        raise InputError("This is not text, Excel or Parquet. If it is text, pass --encoding.")
    encoding = "utf-8" if encoding == "ascii" else encoding.lower()
    copy, example = space.new_file(), ""
    try:
        with path.open(encoding=encoding) as file, copy.open("wb") as target:
            while block := (file.read(BLOCK) + file.readline()).removeprefix("\ufeff"):
                if not example and not block.isascii():
                    line = next(line for line in block.split("\n") if not line.isascii())
                    words = re.findall(r"[\w ]{0,20}[^\x00-\x7f][\w ]{0,20}", line)
                    example = f", which reads {words[0]!r}"
                # DuckDB passes over an empty line, which would shift the rows' numbers.
                target.write(re.sub(rb"\n(?=\n)", b"\n ", b"\n" + block.encode())[1:])
    except (LookupError, UnicodeError) as error:
        raise InputError(f"The file is not in {encoding!r}. Pass --encoding.") from error
    space.choices.append(f"Encoding: {encoding}{example} (--encoding)")
    return copy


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
    sheet = max(sheets, key=lambda sheet: sheet.height)
    values = sheet.to_python(skip_empty_area=False)
    # An order number merged down its lines is stored in the top cell only.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else []:
        for row in values[top + 1 : bottom + 1]:
            row[left : left + 1] = values[top][left : left + 1]
    others = listing(name for name in book.sheet_names if name != sheet.name)
    space.choices.append(f"Sheet: {sheet.name!r}{others and '; not read: ' + others} (--sheet)")

    def scan(width: int, first_row: int) -> str:
        columns = enumerate(zip(*values[first_row - 1 :], strict=True))
        table = pa.table({str(index): _cell_values(cells) for index, cells in columns})
        return read_table(table, space).scan(width, first_row)

    return Source(lambda: enumerate((list(map(_cell_text, row)) for row in values), start=1), scan)


def _cell_values(cells: tuple[Any, ...]) -> list[Any]:
    # A spreadsheet keeps 15 digits, so a longer number is written out as rounded.
    if all(cell == "" or (type(cell) in (int, float) and abs(cell) < 1e15) for cell in cells):
        return [None if cell == "" else float(cell) for cell in cells]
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
    """Only an Arrow `schema` knows the zone of the shop's clock."""
    zones = {field.name: getattr(field.type, "tz", None) for field in schema}
    relation, values, texts = space.database.sql(f"from {table}"), {}, []
    for position, (name, kind, *_) in enumerate(relation.description, start=1):
        value, zone = f"#{position}", zones.get(name) or "UTC"
        if str(kind) == "TIMESTAMP WITH TIME ZONE":
            shifted = f"(timezone('UTC', {value}) + interval {literal(zone)})"
            value = shifted if zone[0] in "+-" else f"timezone({literal(zone)}, {value})"
        if not name.startswith("__index_level_"):
            values[name] = value
            texts.append(f"ifnull({as_text(value, str(kind))}, '')")

    def rows() -> Iterator[Row]:
        yield 1, list(values)
        result = space.database.execute(f"select {', '.join(texts)} from {table}")
        yield from enumerate(map(list, iter(result.fetchone, None)), start=2)

    return Source(rows, lambda *_: f"select {', '.join(values.values())} from {table}", True)
