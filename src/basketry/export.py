"""Write each mart as one CSV or Parquet file."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from basketry.spreadsheet import cell
from basketry.tables import TABLES

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

    from basketry.marts import Marts

_BYTE_ORDER_MARK = "\ufeff"


def file_names(parquet: bool, marts: Iterable[str] = TABLES) -> list[str]:
    """The files that `write_tables` writes for these marts in this format."""
    return [f"{mart}.parquet" if parquet else f"{mart}.csv" for mart in marts]


def write_tables(marts: Marts, folder: Path, parquet: bool) -> list[Path]:
    """Write the marts that are on, and return the files. No row passes through Python."""
    paths = [folder.absolute() / name for name in file_names(parquet, marts.names)]
    # A table of modest size is written on one core. Two at a time keep the memory of sorting low.
    with ThreadPoolExecutor(2) as pool:
        list(
            pool.map(
                _write_parquet if parquet else _write_csv, map(marts.in_order, marts.names), paths
            )
        )
    return paths


def _write_parquet(rows: DuckDBPyRelation, path: Path) -> None:
    rows.write_parquet(str(path))


def _write_csv(rows: DuckDBPyRelation, path: Path) -> None:
    # Excel reads UTF-8 only after a byte-order mark, so the first header carries one.
    headers = [_BYTE_ORDER_MARK + rows.columns[0], *rows.columns[1:]]
    cells = [
        f'{cell(column, kind.id)} as "{header}"'
        for column, kind, header in zip(rows.columns, rows.types, headers, strict=True)
    ]
    rows.select(", ".join(cells)).write_csv(str(path), header=True)
