"""Turns files or a table into a Parquet file of order lines, and the settings for it.

`sources` opens the data, `layouts` finds how it holds baskets, and `staging` stores a row per order
line. `ids` and `roles` choose the columns, `values` reads them, and `checks` asks whether the
outcome looks like baskets.
"""

from pathlib import Path

from basketry.reading.interface import Data, InputError, Loaded, ReadOptions

__all__ = ["Data", "InputError", "Loaded", "ReadOptions", "load"]


def load(data: Data, options: ReadOptions, destination: Path, memory: str = "4GB") -> Loaded:
    """Write the order lines in `data` to the Parquet file `destination`, or raise `InputError`."""
    # `--help` should not wait for DuckDB to import.
    from basketry.reading import loader

    return loader.load(data, options, destination.absolute(), memory)
