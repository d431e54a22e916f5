"""What the steps share: an opened source, the database, and text and paths as SQL."""

import glob
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

SAMPLE = 2_000  # The rows that a reading is chosen from.
PARQUET = """format parquet, compression lz4, dictionary_size_limit 8000, write_bloom_filter false,
    preserve_order false"""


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
    left_out: Counter[str] = field(default_factory=Counter)
    first_rows: str = ""  # For a refusal to show.

    def new_file(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder), "data")

    def rows(self, query: str) -> list[Any]:
        return self.database.execute(query).fetchall()

    def write(self, query: str) -> Path:
        self.rows(f"copy ({query}) to {literal(path := self.new_file())} ({PARQUET})")
        return path


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def file_sql(path: Path) -> str:
    return literal(glob.escape(str(path.absolute())))


def parquet_sql(path: Path) -> str:
    return f"read_parquet({file_sql(path)}, hive_partitioning = false)"
