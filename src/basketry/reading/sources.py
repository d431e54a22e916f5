"""Opens text, a workbook, Parquet or a table in memory."""

import csv
import glob
import gzip
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import duckdb

from basketry.reading import names
from basketry.reading.interface import InputError, ReadOptions, listing

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet would show it, and its cells."""

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}
LONGEST_ROW = 16_000_000
BLOCK = 1 << 22
csv.field_size_limit(max(LONGEST_ROW, csv.field_size_limit()))


@dataclass
class Source:
    rows: Callable[[], Iterator[Row]]
    """The cells as text, to find the layout in and to split into items."""
    types: Callable[[int], dict[int, str]] = lambda first_row: {}
    """The SQL type of each column that has one, from a row down."""
    scan: Callable[[int, int], str] | None = None
    """A query for so many columns from a row down, `c0`, `c1` and so on, that skips Python."""
    has_names: bool = False
    usual_decimal: str | None = "point"
    """The decimal mark to assume for a number such as 1.234, when nothing else decides."""


@dataclass
class Workspace:
    database: duckdb.DuckDBPyConnection
    folder: Path
    choices: list[str]

    def new_file(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder), "data")

    def rows(self, query: str) -> list[Any]:
        return self.database.execute(query).fetchall()


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def file_sql(path: Path) -> str:
    return literal(glob.escape(str(path.absolute())))


def as_text(value: str, kind: str) -> str:
    """SQL for a value as it would be written. pandas and Excel store whole ids as floats."""
    if kind in ("DOUBLE", "FLOAT"):
        return f"float_text({value})"
    if kind.endswith("]"):
        return f"to_json({value})::varchar"
    return f"decode({value})" if kind == "BLOB" else f"{value}::varchar"


def open_source(data: Any, options: ReadOptions, space: Workspace) -> Source:
    if not isinstance(data, Path):
        return _table(data, space)
    try:
        if not data.is_dir():
            return _file(data, options, space)
        return _parquet(file_sql(data) + " || '/**/[!._]*.parquet'", space, is_folder=True)
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot open {data}: {reason}.") from error
    except duckdb.Error as error:
        raise InputError(f"{data} cannot be read as Parquet: {first_line(error)}") from error


def first_line(error: Exception) -> str:
    return str(error).splitlines()[0]


def _file(path: Path, options: ReadOptions, space: Workspace) -> Source:
    """Go by the first bytes: many an exported `.xls` is really tab-separated text."""
    if path.exists() and not path.is_file():
        raise OSError("it is a pipe or a device, not a file")
    with path.open("rb") as file:
        start = file.read(4)
    packed: IO[bytes] | gzip.GzipFile
    if start == b"PAR1":
        return _parquet(file_sql(path), space, is_folder=False)
    if start.startswith(b"\x1f\x8b"):
        packed = gzip.GzipFile(path)
    elif start == b"PK\x03\x04":
        with zipfile.ZipFile(path) as archive:
            members = [name for name in archive.namelist() if not re.search("/$|^__MACOSX/", name)]
            if {"[Content_Types].xml", "mimetype"} & set(members):
                return _workbook(path, options, space)
            if len(members) != 1:
                raise InputError(f"The zip holds {listing(members)}. Unpack it and pass one file.")
            packed = archive.open(members[0])
    else:
        return (_workbook if start == b"\xd0\xcf\x11\xe0" else _text)(path, options, space)
    with packed, (unpacked := space.new_file()).open("wb") as target:
        shutil.copyfileobj(packed, target)
    return _file(unpacked, options, space)


def _text(path: Path, options: ReadOptions, space: Workspace) -> Source:
    import clevercsv

    copy = _as_utf8(path, options, space)
    with copy.open(encoding="utf-8") as file:
        start = "".join(file.readlines(65_536))
    if re.search(r"(?im)^@relation\s[\s\S]*^@attribute\s", start):
        raise InputError("This is Weka's ARFF format. Save it from Weka as CSV.")
    if re.search(r"(?m)^\d+( \d+)+(:\d+:\d+( \d+)+| -1 .*-2) *$", start):
        raise InputError("This is SPMF's format for utilities or sequences. Keep only the items.")
    dialect = clevercsv.Detector().detect(start, list(DELIMITERS.values()))
    escape = "\\" if dialect and dialect.escapechar == "\\" and '\\"' in start else None
    delimiter = options.delimiter or (dialect and dialect.delimiter)
    delimiter = delimiter or ("," if re.search("[,;|]", start) else " ")
    delimiter = {**DELIMITERS, "space": " ", "\\t": "\t"}.get(delimiter, delimiter)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"--delimiter is {delimiter!r}; use one character, or tab or space.")
    space.choices.append(f"Delimiter: {delimiter!r} (--delimiter)")

    def rows() -> Iterator[Row]:
        number = 0
        with copy.open(encoding="utf-8", newline="") as file:
            # Without `strict`, one stray quote swallows the rows after it.
            reader = csv.reader(
                file, delimiter=delimiter, escapechar=escape, skipinitialspace=True, strict=True
            )
            try:
                for number, cells in enumerate(reader, start=1):
                    is_hint = number == 1 and re.fullmatch("sep=.", delimiter.join(cells))
                    yield number, [] if is_hint else cells
            except csv.Error as error:
                raise InputError(
                    f"Row {number + 1:,} has a quotation mark that does not close at the end of "
                    f"its cell. Correct the row, or pass --delimiter if it is not {delimiter!r}."
                ) from error

    def scan(width: int, first_row: int) -> str:
        columns = {f"c{index}": "varchar" for index in range(width)}
        return f"""from read_csv(
            {file_sql(copy)}, columns = {columns}, skip = {first_row - 1}, header = false,
            delim = {literal(delimiter)}, quote = '"', escape = {literal(escape or '"')},
            auto_detect = false, hive_partitioning = false, null_padding = true, parallel = false,
            max_line_size = {LONGEST_ROW}, buffer_size = {2 * LONGEST_ROW})"""

    return Source(rows, scan=scan, usual_decimal="point" if delimiter == "," else None)


def _as_utf8(path: Path, options: ReadOptions, space: Workspace) -> Path:
    import chardet

    with path.open("rb") as raw:
        encoding = options.encoding or chardet.detect(
            raw.read(32 * BLOCK), max_bytes=32 * BLOCK, encoding_era=chardet.EncodingEra.MODERN_WEB
        ).get("encoding")
    if not encoding:
        raise InputError("This is not text, Excel or Parquet. If it is text, pass --encoding.")
    encoding = "utf-8" if encoding == "ascii" else encoding.lower()
    copy, example = space.new_file(), None
    try:
        with path.open(encoding=encoding) as file, copy.open("wb") as target:
            while block := (file.read(BLOCK) + file.readline()).removeprefix("\ufeff"):
                if not example and not block.isascii():
                    at = len(block) - len(block.lstrip("".join(map(chr, range(128)))))
                    example = f", which reads {block[max(at - 10, 0) : at + 10]!r}"
                # DuckDB passes over an empty line, which would shift the rows' numbers.
                spaced = f"\n{block}".replace("\n\n", "\n \n").replace("\n\n", "\n \n")
                target.write(spaced.encode()[1:])
    except (LookupError, UnicodeError) as error:
        raise InputError(
            f"The file cannot be read as {encoding!r}. "
            "Pass its encoding with --encoding, such as utf-8, utf-16, cp1252 or cp949."
        ) from error
    space.choices.append(f"Encoding: {encoding}{example or ''} (--encoding)")
    return copy


def _workbook(path: Path, options: ReadOptions, space: Workspace) -> Source:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with path.open("rb") as file:
            # Calamine reports merged cells in every format but OpenDocument.
            merges = b"opendocument" not in file.read(100)
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
        wanted = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if options.sheet:
            wanted = [name for name in book.sheet_names if names.find(options.sheet, [name])]
        if not wanted:
            raise InputError(f"Pass --sheet with one of these: {listing(book.sheet_names)}.")
        # The first sheet is often a cover or a summary.
        sheets = (book.get_sheet_by_name(name, load_merged_cells=merges) for name in wanted)
        sheet = max(sheets, key=lambda sheet: sheet.height)
        values = sheet.to_python(skip_empty_area=False)
    except CalamineError as error:
        raise InputError(f"The workbook is damaged or has a password: {error}.") from error
    # An order number merged down its lines is stored in the top cell only.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else []:
        for row in values[top + 1 : bottom + 1]:
            row[left : left + 1] = values[top][left : left + 1]
    others = [name for name in book.sheet_names if name != sheet.name]
    unread = f"; not read: {listing(others)}" if others else ""
    space.choices.append(f"Sheet: {sheet.name!r}{unread} (--sheet)")

    def text(value: object) -> str:
        if not isinstance(value, float):
            return str(value)
        if value.is_integer():
            # A spreadsheet keeps 15 digits.
            return str(int(value)) if abs(value) < 1e15 else f"{value:.14e}"
        # Among cells of text, 1.125 could be taken for thousands, and 1.1250 cannot.
        exact = re.sub(r"\.\d{3}$", r"\g<0>0", repr(value))
        return exact.replace(".", ",") if options.decimal == "comma" else exact

    def types(first_row: int) -> dict[int, str]:
        columns = enumerate(zip(*values[first_row - 1 :], strict=True))
        kinds = {index: {type(value) for value in cells if value != ""} for index, cells in columns}
        return {index: "DOUBLE" for index in kinds if kinds[index] <= {int, float}}

    return Source(lambda: enumerate((list(map(text, row)) for row in values), start=1), types)


def _parquet(files: str, space: Workspace, is_folder: bool) -> Source:
    table = f"""read_parquet(
        {files}, union_by_name = true, hive_partitioning = {is_folder}, hive_types_autocast = false
    )"""
    schema: Any = []
    if "TIME ZONE" in str(space.database.sql(f"from {table}").types):
        import pyarrow.parquet as pq

        with Path(space.rows(f"from glob({files}) limit 1")[0][0]).open("rb") as file:
            schema = pq.read_schema(file)
    return _typed(table, schema, space)


def _table(data: Any, space: Workspace) -> Source:
    schema: Any = []
    if hasattr(data, "reset_index"):
        data = data.reset_index([name for name in data.index.names if name not in (None, *data)])
        data.columns = names.unique(map(str, data.columns))
        for name, kind in data.dtypes.items():
            if getattr(kind, "tz", None):
                data[name] = data[name].dt.tz_localize(None)
            elif hasattr(kind, "fill_value"):
                data[name] = data[name].sparse.to_dense()
    elif hasattr(data, "__arrow_c_stream__"):
        import pyarrow as pa

        data = pa.table(data)
        schema = data.schema
    else:
        raise InputError(f"Pass a path or a pandas, Polars or Arrow table, not {type(data)}.")
    space.database.register(view := f"table_{id(data)}", data)
    return _typed(view, schema, space)


def _typed(table: str, schema: Any, space: Workspace) -> Source:
    """Only an Arrow `schema` knows the zone of the shop's clock."""
    zones = {field.name: getattr(field.type, "tz", None) for field in schema}
    relation = space.database.sql(f"from {table}")
    header, values = [], []
    for index, (name, kind) in enumerate(zip(relation.columns, relation.types, strict=True)):
        value, zone = f"#{index + 1}", zones.get(name) or "UTC"
        if kind.id == "list" and kind.child.id == "struct" and names.fits(name, "items", "basket"):
            # Each struct is an order line, and the row is its basket.
            fields = [field for field, _ in kind.child.children]
            header += [*fields, "basket"]
            values += [f"unnest({value})[{literal(field)}]" for field in fields]
            values.append("row_number() over ()")
        elif not re.fullmatch(r"__index_level_\d+__", name):
            if kind.id == "timestamp with time zone":
                shift = f"'UTC', {value}) + interval {literal(zone)}"
                value = "timezone(" + (shift if zone[0] in "+-" else f"{literal(zone)}, {value})")
            header.append(name)
            values.append(value)
    query = f"select {', '.join(f'{sql} as c{i}' for i, sql in enumerate(values))} from {table}"
    types = dict(enumerate(map(str, space.database.sql(query).types)))

    def rows() -> Iterator[Row]:
        yield 1, header
        cells = ", ".join(f"ifnull({as_text(f'c{i}', kind)}, '')" for i, kind in types.items())
        result = space.database.execute(f"select {cells} from ({query})")
        yield from enumerate(map(list, iter(result.fetchone, None)), start=2)

    return Source(rows, lambda first_row: types, lambda width, first_row: query, has_names=True)
