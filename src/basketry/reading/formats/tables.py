"""Data that names and types its own columns: Parquet, and tables in memory."""

import contextlib
import re
from collections.abc import Iterator, Set
from pathlib import Path
from typing import Any

import duckdb

from basketry.reading import names
from basketry.reading.interface import InputError
from basketry.reading.sources import Row, Source, Workspace, as_text, file_sql, first_line, literal


def read_parquet(path: Path, space: Workspace) -> Source:
    files = sorted(path.rglob("[!._]*.parquet")) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path} has no .parquet files. For another format, pass each file.")
    table = f"""read_parquet(
        [{", ".join(map(file_sql, files))}],
        union_by_name = true, hive_partitioning = {path.is_dir()}, hive_types_autocast = false)"""
    try:
        types = space.database.sql(f"from {table}").types
    except duckdb.Error as error:
        raise InputError(f"The file cannot be read as Parquet: {first_line(error)}") from error
    if "TIME ZONE" not in str(types):
        return _typed(table, [], space)
    import pyarrow.parquet as pq

    with files[0].open("rb") as file:
        return _typed(table, pq.read_schema(file), space)


def read_table(data: Any, space: Workspace) -> Source:
    import pyarrow as pa

    def column(series: Any) -> Any:
        series = series.sparse.to_dense() if hasattr(series.dtype, "fill_value") else series
        with contextlib.suppress(pa.ArrowException):
            if not isinstance((array := pa.array(series)).type, pa.BaseExtensionType):
                return array
        # Such as periods, or ids that are partly numbers and partly text.
        return pa.array(series.map(lambda x: list(x) if isinstance(x, Set) else x).astype("string"))

    if hasattr(data, "reset_index"):
        data = data.to_frame() if data.ndim == 1 else data
        data = data.reset_index([name for name in data.index.names if name not in (None, *data)])
        data = pa.table([column(one) for _, one in data.items()], names.unique(map(str, data)))
    elif not hasattr(data, "__arrow_c_stream__"):
        raise InputError(f"Pass a path or a pandas, Polars or Arrow table, not {type(data)}.")
    table = pa.table(data)
    space.database.register(view := f"table_{id(table)}", table)
    return _typed(view, table.schema, space)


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
