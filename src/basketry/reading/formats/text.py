"""CSV and its relatives."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

import chardet
import clevercsv

from basketry.reading.interface import InputError, ReadOptions
from basketry.reading.sources import Row, Source, Workspace, file_sql, literal

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}
LONGEST_ROW = 16_000_000
BLOCK = 1 << 22
csv.field_size_limit(max(LONGEST_ROW, csv.field_size_limit()))


def read_text(path: Path, options: ReadOptions, space: Workspace) -> Source:
    copy = _as_utf8(path, options, space)
    with copy.open(encoding="utf-8") as file:
        start = "".join(file.readlines(65_536))
    if re.search(r"(?im)^@relation\s[\s\S]*^@attribute\s", start):
        raise InputError("This is Weka's ARFF format. Save it from Weka as CSV.")
    if re.search(r"(?m)^\d+( \d+)+(:\d+:\d+( \d+)+| -1 .*-2) *$", start):
        raise InputError("This is SPMF's format for utilities or sequences. Keep only the items.")
    dialect = clevercsv.Detector().detect(start.replace("\0", ""), list(DELIMITERS.values()))
    escape = "\\" if dialect and dialect.escapechar == "\\" and '\\"' in start else None
    delimiter = options.delimiter or (dialect and dialect.delimiter)
    delimiter = delimiter or ("," if re.search("[,;|]", start) else " ")
    delimiter = {**DELIMITERS, "space": " ", "\\t": "\t"}.get(delimiter, delimiter)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"--delimiter is {delimiter!r}; use one character, or tab or space.")
    space.choices.append(f"Delimiter: {delimiter!r} (--delimiter)")

    def rows() -> Iterator[Row]:
        number = 0
        with copy.open(encoding="utf-8", newline="") as file:
            # Without `strict`, one stray quote swallows the rows after it.
            reader = csv.reader(
                file, delimiter=delimiter, escapechar=escape, skipinitialspace=True, strict=True
            )
            try:
                for number, cells in enumerate(reader, start=1):
                    is_hint = number == 1 and re.fullmatch("sep=.", delimiter.join(cells))
                    yield number, [] if is_hint else cells
            except csv.Error as error:
                raise InputError(
                    f"Row {number + 1:,} has a quotation mark that does not close at the end of "
                    f"its cell. Correct the row, or pass --delimiter if it is not {delimiter!r}."
                ) from error

    def scan(width: int, first_row: int) -> str:
        columns = {f"c{index}": "varchar" for index in range(width)}
        return f"""from read_csv(
            {file_sql(copy)}, columns = {columns}, skip = {first_row - 1}, header = false,
            delim = {literal(delimiter)}, quote = '"', escape = {literal(escape or '"')},
            auto_detect = false, hive_partitioning = false, null_padding = true, parallel = false,
            max_line_size = {LONGEST_ROW}, buffer_size = {2 * LONGEST_ROW})"""

    return Source(rows, scan=scan, usual_decimal="point" if delimiter == "," else None)


def _as_utf8(path: Path, options: ReadOptions, space: Workspace) -> Path:
    with path.open("rb") as raw:
        encoding = options.encoding or chardet.detect(
            raw.read(32 * BLOCK), max_bytes=32 * BLOCK, encoding_era=chardet.EncodingEra.MODERN_WEB
        ).get("encoding")
    if not encoding:
        raise InputError("This is not text, Excel or Parquet. If it is text, pass --encoding.")
    encoding = "utf-8" if encoding == "ascii" else encoding.lower()
    copy, example = space.new_file(), None
    try:
        with path.open(encoding=encoding) as file, copy.open("wb") as target:
            while block := (file.read(BLOCK) + file.readline()).removeprefix("\ufeff"):
                if not example and not block.isascii():
                    line = next(line for line in block.split("\n") if not line.isascii())
                    example = re.findall(r"[\w ]{0,20}[^\x00-\x7f][\w ]{0,20}", line)[0]
                # DuckDB passes over an empty line, which would shift the rows' numbers.
                target.write(re.sub(rb"\n(?=\n)", b"\n ", b"\n" + block.encode())[1:])
    except (LookupError, UnicodeError) as error:
        raise InputError(
            f"The file cannot be read as {encoding!r}. "
            "Pass its encoding with --encoding, such as utf-8, utf-16, cp1252 or cp949."
        ) from error
    reads = f", which reads {example!r}" if example else ""
    space.choices.append(f"Encoding: {encoding}{reads} (--encoding)")
    return copy
