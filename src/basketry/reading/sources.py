"""Opens the data by its format, and reads delimited text. `tables` reads the other formats."""

import csv
import glob
import gzip
import re
import shutil
import tempfile
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

import chardet
import clevercsv
import duckdb
from python_calamine import CalamineError

from basketry.reading import InputError, ReadOptions, listing

ZIP, OLD_EXCEL, GZIP, PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PAR1"
DAMAGED = (OSError, EOFError, RuntimeError, zlib.error, BadZipFile, ValueError, CalamineError)
DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}
LONGEST_ROW, BLOCK, DETECTED = 16_000_000, 65_536, 1_000_000
# A word or two of French can score higher as Baltic or Vietnamese than as Windows-1252.
RARE, MODERN = ["cp1257", "cp1258"], chardet.EncodingEra.MODERN_WEB
PLAIN = bytes(byte for byte in range(256) if byte not in b'"\n')
ACCENTED = re.compile(r"[\w ]{0,20}[^\x00-\x7f\ufeff][\w ]{0,20}")
csv.field_size_limit(max(LONGEST_ROW, csv.field_size_limit()))


class Source(NamedTuple):
    rows: Callable[[], Iterator[list[str]]]  # As text, to find the layout in and to split up.
    scan: Callable[[int, int], str]  # Given a width and rows to skip, a query for typed columns.
    has_names: bool = False
    usual_decimal: str | None = "point"  # For a number such as 1.234, when nothing else decides.


@dataclass
class Workspace:
    database: duckdb.DuckDBPyConnection
    folder: Path
    choices: list[str]
    first_rows: str = ""  # For a refusal to show.

    def new_file(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder), "data")

    def rows(self, query: str) -> list[Any]:
        return self.database.execute(query).fetchall()


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def file_sql(path: Path) -> str:
    return literal(glob.escape(str(path.absolute())))


def parquet_sql(path: Path) -> str:
    return f"read_parquet({file_sql(path)}, hive_partitioning = false)"


def open_source(data: Any, options: ReadOptions, space: Workspace) -> Source:
    """Go by the first bytes: many an exported `.xls` is really tab-separated text."""
    try:
        path, start = _unpacked(data, space) if isinstance(data, Path) else (data, b"")
        if isinstance(data, Path) and start not in (ZIP, OLD_EXCEL, PARQUET):
            return _read_text(path, options, space)
        # pyarrow is slow to import, and text does not need it.
        from basketry.reading.tables import read_parquet, read_table, read_workbook

        if start in (ZIP, OLD_EXCEL):
            return read_workbook(path, options, space)
        return read_parquet(path, space) if start == PARQUET else read_table(data, space)
    except DAMAGED as error:
        raise InputError(f"Cannot open {data}: {error}") from error


def _unpacked(path: Path, space: Workspace) -> tuple[Path, bytes]:
    """The file, or the one inside it, and its first bytes."""
    if path.is_dir():
        return path, PARQUET
    if not path.is_file():
        raise OSError("It is a pipe or a device." if path.exists() else "There is no such file.")
    with path.open("rb") as file:
        start = file.read(4)
    members = ZipFile(path).namelist() if start == ZIP else []
    members = [name for name in members if not re.search("/$|^__MACOSX/", name)]
    if not start.startswith((ZIP, GZIP)) or {"[Content_Types].xml", "mimetype"} & {*members}:
        return path, start
    if start == ZIP and len(members) != 1:
        raise InputError(f"The zip holds {listing(members)}. Unpack it and pass one file.")
    packed = ZipFile(path).open(members[0]) if members else gzip.GzipFile(path)  # noqa: SIM115
    with packed, (unpacked := space.new_file()).open("wb") as target:
        shutil.copyfileobj(packed, target)
    return _unpacked(unpacked, space)


def _read_text(path: Path, options: ReadOptions, space: Workspace) -> Source:
    copy, has_open_quote = _as_utf8(path, options, space)
    with copy.open(encoding="utf-8") as file:
        start = "".join(file.readlines(BLOCK))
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
    after_quote = re.compile(rf'"(?<=[^"\\\s{re.escape(mark)}]") +(?={re.escape(mark)}|$)')

    def rows() -> Iterator[list[str]]:
        number = 0
        with copy.open(encoding="utf-8", newline="") as file:
            try:
                lines = (after_quote.sub('"', line) if '" ' in line else line for line in file)
                for number, cells in enumerate(csv.reader(lines, **style), start=1):
                    yield [] if number == 1 and re.fullmatch("sep=.", mark.join(cells)) else cells
            except csv.Error as error:
                found = f"Row {number + 1:,} has a quotation mark that does not close its cell"
                raise InputError(f"{found}. Correct the row, or pass --delimiter.") from error

    def scan(width: int, skip: int) -> str:
        columns = {f"c{index}": "varchar" for index in range(width)}
        if spans := bool(escape) or has_open_quote:
            # To pad short rows where a cell spans lines, DuckDB needs one thread. It then misses a
            # quote that is never closed, and drops the rows after it, so `rows` looks for one.
            deque(rows(), maxlen=0)
        return f"""from read_csv({file_sql(copy)}, columns = {columns}, skip = {skip},
            header = false, delim = {literal(mark)}, quote = '"', escape = {literal(escape or '"')},
            auto_detect = false, hive_partitioning = false, null_padding = true,
            parallel = {not spans}, max_line_size = {LONGEST_ROW},
            buffer_size = {2 * LONGEST_ROW})"""

    return Source(rows, scan, usual_decimal="point" if mark == "," else None)


def _as_utf8(path: Path, options: ReadOptions, space: Workspace) -> tuple[Path, bool]:
    """The copy, and whether any line has an odd number of quotation marks."""
    with path.open("rb") as raw:
        # chardet scores only the first 16 KB of its input, and plain ASCII tells it nothing.
        telling = b"".join(row for row in islice(raw, DETECTED) if not row.isascii() or 0 in row)
    encoding = options.encoding or chardet.detect(
        telling, max_bytes=len(telling) + 1, encoding_era=MODERN, exclude_encodings=RARE
    ).get("encoding")
    if not encoding:
        raise InputError("This is not text, Excel or Parquet. If it is text, pass --encoding.")
    encoding, is_odd = "utf-8" if encoding == "ascii" else encoding.lower(), False
    try:
        with path.open(encoding=encoding) as file, (copy := space.new_file()).open("wb") as target:
            while block := (file.read(BLOCK) + file.readline()).removeprefix("\ufeff"):
                lines = b"\n" + block.encode().removesuffix(b"\n") + b"\n"
                # DuckDB passes over an empty line, which would shift the rows' numbers.
                target.write(re.sub(rb"\n(?=\n)", b"\n ", lines)[1:])
                is_odd |= '"' in block and b'"' in lines.translate(None, PLAIN).replace(b'""', b"")
    except (LookupError, UnicodeError) as error:
        raise InputError(f"The file is not in {encoding!r}. Pass --encoding.") from error
    words = ACCENTED.search(telling[:BLOCK].decode(encoding, "ignore"))
    example = f", which reads {words[0]!r}" if words else ""
    space.choices.append(f"Encoding: {encoding}{example} (--encoding)")
    return copy, is_odd
