"""Turns files or a table into a Parquet file of order lines. `loader` has the steps in order."""

from pathlib import Path

from basketry.reading.interface import Data, InputError, Loaded, ReadOptions

__all__ = ["Data", "InputError", "Loaded", "ReadOptions", "load"]


def load(data: Data, options: ReadOptions, destination: Path, memory: str = "4GB") -> Loaded:
    """Write the order lines in `data` to the Parquet file `destination`, or raise `InputError`."""
    # `--help` should not wait for DuckDB to import.
    from basketry.reading import loader

    return loader.load(data, options, destination.absolute(), memory)
