"""Unpacks the data, and opens it by its format."""

import gzip
import re
import shutil
import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError

from basketry.reading import InputError, ReadOptions, listing
from basketry.reading.delimited import read_text
from basketry.reading.workspace import Source, Workspace

ZIP, OLD_EXCEL, GZIP, PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PAR1"
DAMAGED = (OSError, EOFError, RuntimeError, zlib.error, BadZipFile, ValueError, CalamineError)


def open_source(data: Any, options: ReadOptions, space: Workspace) -> Source:
    """Go by the first bytes: many an exported `.xls` is really tab-separated text."""
    try:
        path, start = _unpacked(data, space) if isinstance(data, Path) else (data, b"")
        if isinstance(data, Path) and start not in (ZIP, OLD_EXCEL, PARQUET):
            return read_text(path, options, space)
        # pyarrow is slow to import, and text does not need it.
        from basketry.reading.tables import read_parquet, read_table, read_workbook

        if start in (ZIP, OLD_EXCEL):
            return read_workbook(path, options, space)
        return read_parquet(path, space) if start == PARQUET else read_table(data, space)
    except DAMAGED as error:
        raise InputError(f"Cannot open {data}: {error}") from error


def _unpacked(path: Path, space: Workspace) -> tuple[Path, bytes]:
    """The file, or the one inside it, and its first bytes."""
    if path.is_dir():
        return path, PARQUET
    if not path.is_file():
        raise OSError("It is a pipe or a device." if path.exists() else "There is no such file.")
    with path.open("rb") as file:
        start = file.read(4)
    members = ZipFile(path).namelist() if start == ZIP else []
    members = [name for name in members if not re.search("/$|^__MACOSX/", name)]
    if not start.startswith((ZIP, GZIP)) or {"[Content_Types].xml", "mimetype"} & {*members}:
        return path, start
    if start == ZIP and len(members) != 1:
        raise InputError(f"The zip holds {listing(members)}. Unpack it and pass one file.")
    packed = ZipFile(path).open(members[0]) if members else gzip.GzipFile(path)  # noqa: SIM115
    with packed, (unpacked := space.new_file()).open("wb") as target:
        shutil.copyfileobj(packed, target)
    return _unpacked(unpacked, space)
