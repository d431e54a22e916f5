"""Opens the data by its format, in a workspace."""

import glob
import gzip
import re
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import duckdb
from python_calamine import CalamineError

from basketry.reading.interface import InputError, ReadOptions, listing

Row = tuple[int, list[str]]  # A row's number, as a spreadsheet would show it, and its cells.
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
DAMAGED = (OSError, EOFError, RuntimeError, zlib.error, BadZipFile, ValueError, CalamineError)


@dataclass
class Source:
    rows: Callable[[], Iterator[Row]]  # As text, to find the layout in and to split into items.
    scan: Callable[[int, int], str]  # Given a width and a first row, a query for typed columns.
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
    macro = {"DOUBLE": "float_text", "FLOAT": "float_text", "BLOB": "decode"}.get(kind, "")
    return f"{'to_json' if kind.endswith(']') else macro}({value})::varchar"


def open_source(data: Any, options: ReadOptions, space: Workspace) -> Source:
    """Go by the first bytes: many an exported `.xls` is really tab-separated text."""
    from basketry.reading.formats import read_parquet, read_table, read_text, read_workbook

    if not isinstance(data, Path):
        return read_table(data, space)
    try:
        path, start = (data, b"PAR1") if data.is_dir() else _unpacked(data, space)
        reader = read_workbook if start in (ZIP, OLD_EXCEL) else read_text
        return read_parquet(path, space) if start == b"PAR1" else reader(path, options, space)
    except DAMAGED as error:
        raise InputError(f"Cannot open {data}: {error}") from error


def _unpacked(path: Path, space: Workspace) -> tuple[Path, bytes]:
    """The file, or the one inside it, and its first bytes."""
    if not path.is_file():
        raise OSError("It is a pipe or a device." if path.exists() else "There is no such file.")
    with path.open("rb") as file:
        start = file.read(4)
    members = ZipFile(path).namelist() if start == ZIP else []
    members = [name for name in members if not re.search("/$|^__MACOSX/", name)]
    if not start.startswith((ZIP, b"\x1f\x8b")) or {"[Content_Types].xml", "mimetype"} & {*members}:
        return path, start
    if start == ZIP and len(members) != 1:
        raise InputError(f"The zip holds {listing(members)}. Unpack it and pass one file.")
    packed = ZipFile(path).open(members[0]) if members else gzip.GzipFile(path)  # noqa: SIM115
    with packed, (unpacked := space.new_file()).open("w+b") as target:
        shutil.copyfileobj(packed, target)
        target.seek(0)
        return unpacked, target.read(4)
