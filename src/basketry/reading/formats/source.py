"""An opened file."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet would show it, and its cells."""


@dataclass
class Source:
    rows: Iterator[Row]
    usual_decimal: str | None = None
    """The decimal mark to assume for a number such as 1.234, when nothing else decides."""
    batches: Iterator[list[pa.Array]] | None = None
    """Of a file that names its columns: the rows below the names again, by column."""
