"""CSV and its relatives."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

import chardet
import clevercsv

from basketry.reading.formats.source import Row, Source
from basketry.reading.interface import InputError, ReadOptions, listing

SAMPLE_SIZE = 65_536
DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}
SPELLED_OUT = {**DELIMITERS, "space": " ", "\\t": "\t"}
# Each further candidate makes the detector wrong more often on short files.
ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1250", "cp1251", "cp949", "cp932", "gb18030"),
]


def read_delimited(path: Path, options: ReadOptions, choices: list[str]) -> Source:
    encoding = options.encoding or _detect_encoding(path)
    try:
        with path.open(encoding=encoding, errors="replace") as file:
            sample = "".join(file.readlines(SAMPLE_SIZE))
    except (LookupError, UnicodeError) as error:
        raise _wrong_encoding(path, encoding) from error
    examples = re.findall(r"[\w ]{0,20}[^\x00-\x7f\ufeff][\w ]{0,20}", sample)[:1]
    reads = f", which reads {listing(examples)}" if examples else ""
    choices.append(f"Encoding: {encoding}{reads} (--encoding)")

    delimiter = options.delimiter or _detect_delimiter(sample)
    delimiter = SPELLED_OUT.get(delimiter, delimiter)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"--delimiter is {delimiter!r}; use one character, or tab or space.")
    choices.append(f"Delimiter: {delimiter!r} (--delimiter)")
    return Source(_rows(path, encoding, delimiter), "point" if delimiter == "," else None)


def _detect_encoding(path: Path) -> str:
    found = chardet.detect(_telling_lines(path), include_encodings=ENCODINGS, prefer_superset=True)
    if found["encoding"] is None:
        raise InputError(
            f"{path.name} is not text, Excel or Parquet. "
            "Unpack it if it is compressed, or pass --encoding if it is text."
        )
    return found["encoding"].lower()


def _telling_lines(path: Path) -> bytes:
    """The lines that are not plain ASCII. A file's first accent can be a million lines down."""
    found = bytearray()
    with path.open("rb") as file:
        while len(found) < SAMPLE_SIZE and (block := file.read(SAMPLE_SIZE) + file.readline()):
            if b"\0" in block:
                found += block
            elif not block.isascii():
                found += b"".join(line for line in io.BytesIO(block) if not line.isascii())
    return bytes(found)


def _detect_delimiter(sample: str) -> str:
    dialect = clevercsv.Detector().detect(sample.replace("\0", ""), list(DELIMITERS.values()))
    return (dialect and dialect.delimiter) or ","


def _rows(path: Path, encoding: str, delimiter: str) -> Iterator[Row]:
    number = 0
    try:
        with path.open(encoding=encoding, newline="") as file:
            if file.read(1) != "\ufeff":
                file.seek(0)
            # Without `strict`, one stray quote swallows the rows after it.
            reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=True)
            for number, cells in enumerate(reader, start=1):
                is_hint = number == 1 and re.fullmatch("sep=.", delimiter.join(cells))
                yield number, [] if is_hint else cells
    except UnicodeError as error:
        raise _wrong_encoding(path, encoding) from error
    except csv.Error as error:
        raise InputError(
            f"Row {number + 1:,} has a quotation mark that does not close at the end of its cell. "
            f"Correct the row, or pass --delimiter if it is not {delimiter!r}."
        ) from error


def _wrong_encoding(path: Path, encoding: str) -> InputError:
    return InputError(
        f"{path.name} cannot be read as {encoding!r}. "
        "Pass its encoding with --encoding, such as utf-8, utf-16, cp1252 or cp949."
    )
