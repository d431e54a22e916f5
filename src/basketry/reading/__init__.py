"""Turns a CSV, Excel or Parquet file into a Parquet file of order lines, and the settings for it.

`formats` yields rows of text, `layouts` finds the table in them, `lines` reshapes it to a row per
order line, `roles` picks the columns, and `conversions` reads the numbers and dates.
"""

from pathlib import Path

from basketry.reading.interface import InputError, Loaded, ReadOptions

__all__ = ["InputError", "Loaded", "ReadOptions", "load"]


def load(path: Path, options: ReadOptions, destination: Path) -> Loaded:
    """Write the order lines in `path` to the Parquet file `destination`, or raise `InputError`."""
    # Arrow and DuckDB take half a second to import, which `--help` should not wait for.
    from basketry.reading.loader import load_file

    return load_file(path, options, destination)
