"""Every format is read as rows of text, so that ids stay as written and the rest is shared."""

from pathlib import Path

from basketry.reading.formats.delimited import read_delimited
from basketry.reading.formats.excel import read_excel
from basketry.reading.formats.parquet import read_parquet
from basketry.reading.formats.source import Source
from basketry.reading.interface import InputError, ReadOptions


def open_source(path: Path, options: ReadOptions, choices: list[str]) -> Source:
    """Go by the first bytes: many an exported `.xls` is really tab-separated text."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is a folder or a pipe. Pass one CSV, Excel or Parquet file.")
    try:
        with path.open("rb") as file:
            start = file.read(4)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from error
    if start.startswith(b"PAR1"):
        return read_parquet(path, options)
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_excel(path, options, choices)
    if start.startswith(b"\x1f\x8b"):
        raise InputError(f"{path.name} is compressed. Unpack it first.")
    return read_delimited(path, options, choices)
