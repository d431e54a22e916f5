"""Turns a CSV, Excel or Parquet file into a Parquet file of order lines, and the settings for it.

`formats` yields rows of text, `layouts` finds the table in them, `lines` reshapes it to a row per
order line, `roles` picks the columns, and `conversions` reads the numbers and dates.
"""

from pathlib import Path

from basketry.reading.interface import Data, InputError, Loaded, ReadOptions

__all__ = ["Data", "InputError", "Loaded", "ReadOptions", "load"]


def load(data: Data, options: ReadOptions, destination: Path, memory: str = "4GB") -> Loaded:
    """Write the order lines in `data` to the Parquet file `destination`, or raise `InputError`."""
    # Arrow and DuckDB take half a second to import, which `--help` should not wait for.
    from basketry.reading.loader import load_file

    return load_file(data, options, destination)
