"""Holds the lines as text on disk, where DuckDB can examine and convert them in bounded memory."""

import glob
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from basketry.reading.formats.source import Row

CELLS_PER_BATCH = 500_000
MEMORY_LIMIT = "1GB"
# Each thread buffers a row group, so many cores would not fit the limit.
THREADS = 4
ROW_GROUP_SIZE = 250_000

Batch = list[pa.Array]
"""The rows' numbers, then each column."""


def batches_of_rows(rows: Iterator[Row], width: int) -> Iterator[Batch]:
    while True:
        numbers: list[int] = []
        cells: list[str] = []
        for number, row in islice(rows, CELLS_PER_BATCH // width + 1):
            numbers.append(number)
            cells += row
        if not numbers:
            return
        columns = [pa.array(cells[index::width], pa.string()) for index in range(width)]
        yield [pa.array(numbers, pa.int64()), *columns]


def numbered(batches: Iterator[list[pa.Array]], first_row: int) -> Iterator[Batch]:
    for columns in batches:
        next_row = first_row + len(columns[0])
        yield [pa.array(range(first_row, next_row), pa.int64()), *columns]
        first_row = next_row


class Stage:
    """The view `lines`. Its columns go by position, so no text from the file is part of a query."""

    def __init__(self, database: duckdb.DuckDBPyConnection, columns: list[str]) -> None:
        self.database = database
        self.columns = {name: f"c{index}" for index, name in enumerate(columns)}
        self.counted = "true"
        """The lines whose values matter. A row of units or totals has no ids, so it does not."""

    def first(self, column: str, condition: str) -> tuple[int, str] | None:
        """The row and the value of the first line whose `text` is there and meets `condition`."""
        query = f"""
            select row, text from (select row, {self.columns[column]} as text, * from lines)
            where case when ({condition}) then not is_missing(text) and {self.counted} end
            limit 1
        """
        found = self.database.execute(query).fetchall()
        return (found[0][0], found[0][1]) if found else None

    def count(self, condition: str) -> int:
        query = f"select count(*) from lines where {condition}"
        return int(self.database.execute(query).fetchall()[0][0])

    def write(self, selected: dict[str, str], destination: Path) -> None:
        """`selected` has the SQL for each column of the result."""
        # An empty cell is null, so that `--where "customer is not null"` means what it says.
        text = {column: f"nullif({column}, '')" for column in self.columns.values()}
        aliased = [
            duckdb.SQLExpression(text.get(sql, sql)).alias(name) for name, sql in selected.items()
        ]
        lines = self.database.view("lines").select(*aliased)
        lines.write_parquet(str(destination.absolute()), row_group_size=ROW_GROUP_SIZE)


@contextmanager
def stage(batches: Iterable[Batch], columns: list[str]) -> Iterator[Stage]:
    with TemporaryDirectory(prefix="basketry-") as folder:
        path = Path(folder, "lines.parquet")
        text = [(f"c{index}", pa.string()) for index in range(len(columns))]
        schema = pa.schema([("row", pa.int64()), *text])
        with pq.ParquetWriter(path, schema) as writer:
            for batch in batches:
                writer.write_batch(pa.record_batch(batch, schema=schema))
        limits = {"memory_limit": MEMORY_LIMIT, "threads": min(THREADS, pa.cpu_count())}
        with duckdb.connect(config={**limits, "temp_directory": folder}) as database:
            database.execute("set enable_progress_bar = false")
            database.execute(files(__package__).joinpath("notations.sql").read_text("utf-8"))
            database.read_parquet(glob.escape(str(path))).create_view("lines")
            yield Stage(database, columns)
