"""Opens the data by its format. Each format is imported only when it is met."""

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

from basketry.reading.interface import InputError, ReadOptions, listing

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet would show it, and its cells."""

ZIP = b"PK\x03\x04"


@dataclass
class Source:
    rows: Callable[[], Iterator[Row]]
    """The cells as text, to find the layout in and to split into items."""
    types: Callable[[int], dict[int, str]] = lambda first_row: {}
    """The SQL type of each column that has one, from a row down."""
    scan: Callable[[int, int], str] | None = None
    """Given a width and a first row, a query for `c0`, `c1` and so on that bypasses Python."""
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

    def store(self, query: str) -> tuple[Path, str]:
        """Write a query's rows as Parquet, and give SQL for them. Keeping order costs memory."""
        path = self.new_file()
        self.rows(f"copy ({query}) to {literal(path)} (format parquet, preserve_order false)")
        return path, f"read_parquet({file_sql(path)}, hive_partitioning = false)"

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


def first_line(error: Exception) -> str:
    return str(error).splitlines()[0]


def open_source(data: Any, options: ReadOptions, space: Workspace) -> Source:
    """Go by the first bytes: many an exported `.xls` is really tab-separated text."""
    from basketry.reading.formats.tables import read_parquet, read_table

    if not isinstance(data, Path):
        return read_table(data, space)
    try:
        path, start = (data, b"PAR1") if data.is_dir() else _unpacked(data, space)
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot open {data}: {reason}.") from error
    if start == b"PAR1":
        return read_parquet(path, space)
    if start in (ZIP, b"\xd0\xcf\x11\xe0"):
        from basketry.reading.formats.workbook import read_workbook

        return read_workbook(path, options, space)
    from basketry.reading.formats.text import read_text

    return read_text(path, options, space)


def _unpacked(path: Path, space: Workspace) -> tuple[Path, bytes]:
    """The file, or the one inside it, and its first bytes."""
    if path.exists() and not path.is_file():
        raise OSError("it is a pipe or a device, not a file")
    with path.open("rb") as file:
        start = file.read(4)
    packed: IO[bytes] | gzip.GzipFile
    if start.startswith(b"\x1f\x8b"):
        packed = gzip.GzipFile(path)
    elif start == ZIP:
        with zipfile.ZipFile(path) as archive:
            members = [name for name in archive.namelist() if not re.search("/$|^__MACOSX/", name)]
            if {"[Content_Types].xml", "mimetype"} & set(members):
                return path, start
            if len(members) != 1:
                raise InputError(f"The zip holds {listing(members)}. Unpack it and pass one file.")
            packed = archive.open(members[0])
    else:
        return path, start
    with packed, (unpacked := space.new_file()).open("w+b") as target:
        shutil.copyfileobj(packed, target)
        target.seek(0)
        return unpacked, target.read(4)
