"""Parquet."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from basketry.reading.formats.source import Source
from basketry.reading.interface import InputError, ReadOptions

CELLS_PER_BATCH = 500_000


def read_parquet(path: Path, options: ReadOptions) -> Source:
    def batches() -> Iterator[list[pa.Array]]:
        try:
            with path.open("rb") as file:
                parquet = pq.ParquetFile(file, coerce_int96_timestamp_unit="us")
                names = parquet.schema_arrow.names
                yield [pa.array([name]) for name in names]
                for batch in parquet.iter_batches(CELLS_PER_BATCH // (len(names) + 1) + 1):
                    yield [_text(column, options.decimal) for column in batch.columns]
        except (pa.ArrowException, OSError) as error:
            reason = str(error).splitlines()[0]
            raise InputError(f"{path.name} cannot be read as Parquet: {reason}") from error

    rows = chain.from_iterable(
        map(list, zip(*(column.to_pylist() for column in batch), strict=True))
        for batch in batches()
    )
    return Source(enumerate(rows, start=1), "point", islice(batches(), 1, None))


def _text(column: pa.Array, decimal: str | None) -> pa.Array:
    kind = column.type
    if pa.types.is_nested(kind) or "binary" in str(kind) or isinstance(kind, pa.BaseExtensionType):
        return pa.array([_python_text(value) for value in column.to_pylist()], pa.string())
    if pa.types.is_timestamp(kind) and kind.tz:
        column = pc.local_timestamp(column)
    text = column.cast(pa.string())
    if pa.types.is_floating(kind):
        # pandas stores ids as floats when one is missing, and a plain cast writes 4.0063e+12.
        is_whole = pc.and_(pc.equal(pc.floor(column), column), pc.less(pc.abs(column), 1e18))
        text = pc.if_else(is_whole, column.cast(pa.int64(), safe=False).cast(pa.string()), text)
        text = pc.if_else(pc.is_nan(column), "", text)
    if decimal == "comma" and (pa.types.is_floating(kind) or pa.types.is_decimal(kind)):
        text = pc.replace_substring(text, ".", ",")
    return text.fill_null("")


def _python_text(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return "" if value is None else str(value)
