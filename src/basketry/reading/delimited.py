"""Reads delimited text: its encoding, its dialect and its rows."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chardet
import clevercsv

from basketry.reading import InputError, ReadOptions
from basketry.reading.workspace import SAMPLE, Source, Workspace, file_sql, literal

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}
LONGEST_ROW, BLOCK, DETECTED = 16_000_000, 65_536, 1_000_000
# A word or two of French can score higher as Baltic or Vietnamese than as Windows-1252.
RARE, MODERN = ["cp1257", "cp1258"], chardet.EncodingEra.MODERN_WEB
PLAIN = bytes(byte for byte in range(256) if byte not in b'"\n')
ACCENTED = re.compile(r"[\w ]{0,20}[^\x00-\x7f\ufeff][\w ]{0,20}")
csv.field_size_limit(max(LONGEST_ROW, csv.field_size_limit()))


def read_text(path: Path, options: ReadOptions, space: Workspace) -> Source:
    copy, has_open_quote = _as_utf8(path, options, space)
    with copy.open(encoding="utf-8") as file:
        start = "".join(file.readlines(BLOCK))
    if re.search(r"(?im)^@relation\s[\s\S]*^@attribute\s", start):
        raise InputError("This is Weka's ARFF format. Save it from Weka as CSV.")
    if re.search(r"(?m)^\d+( \d+)+(:\d+:\d+( \d+)+| -1 .*-2) *$", start):
        raise InputError("This is SPMF's format for utilities or sequences. Keep only the items.")
    dialect = clevercsv.Detector().detect(start.replace("\0", ""), list(DELIMITERS.values()))
    escape = "\\" if dialect and dialect.escapechar == "\\" and '\\"' in start else None
    mark = options.delimiter or (dialect and dialect.delimiter)
    mark = mark or ("," if re.search("[,;|]", start) else " ")
    mark = {**DELIMITERS, "space": " ", "\\t": "\t"}.get(mark, mark)
    if len(mark) != 1 or mark in '"\r\n':
        raise InputError(f"--delimiter is {mark!r}; use one character, or tab or space.")
    space.choices.append(f"Delimiter: {mark!r} (--delimiter)")

    def rows() -> Iterator[list[str]]:
        with copy.open(encoding="utf-8", newline="") as file:
            yield from _parsed(file, mark, escape)

    def scan(width: int, skip: int) -> str:
        columns = {f"c{index}": "varchar" for index in range(width)}
        if spans := bool(escape) or has_open_quote:
            # To pad short rows where a cell spans lines, DuckDB needs one thread. It then misses a
            # quote that is never closed, and drops the rows after it, so `rows` looks for one.
            deque(rows(), maxlen=0)
        return f"""from read_csv({file_sql(copy)}, columns = {columns}, skip = {skip},
            header = false, delim = {literal(mark)}, quote = '"', escape = {literal(escape or '"')},
            auto_detect = false, hive_partitioning = false, null_padding = true,
            parallel = {not spans}, max_line_size = {LONGEST_ROW},
            buffer_size = {2 * LONGEST_ROW})"""

    return Source(rows, scan, usual_decimal="point" if mark == "," else None)


def _parsed(file: Iterator[str], mark: str, escape: str | None) -> Iterator[list[str]]:
    """A stray quote swallows rows: up to the end, which `strict` finds, or to an inch mark."""
    after_quote = re.compile(rf'"(?<=[^"\\\s{re.escape(mark)}]") +(?={re.escape(mark)}|$)')
    lines = (after_quote.sub('"', line) if '" ' in line else line for line in file)
    rows = csv.reader(lines, delimiter=mark, escapechar=escape, skipinitialspace=True, strict=True)
    number, forms = 1, set()

    def form(cells: list[str]) -> tuple[str, int]:
        """A line inside a cell is taken for a row if it starts like one and has as many cells."""
        return re.sub(r"\d", "0", cells[0]), len(cells)

    try:
        for cells in rows:
            spans = "\n" in (text := mark.join(cells))
            if (spans or number <= SAMPLE) and len(cells) > 1:
                forms.add(form(cells))
            if spans and any("\n" in cell and mark in cell for cell in cells):
                below = (form(line.split(mark)) for line in text.split("\n")[1:])
                if not forms.isdisjoint(below):
                    raise csv.Error
            yield [] if number == 1 and re.fullmatch("sep=.", text) else cells
            number += 1
    except csv.Error as error:
        found = f"Row {number:,} has a quotation mark that does not close its cell"
        raise InputError(f"{found}. Correct the row, or pass --delimiter.") from error


def _as_utf8(path: Path, options: ReadOptions, space: Workspace) -> tuple[Path, bool]:
    """The copy, and whether any line has an odd number of quotation marks."""
    with path.open("rb") as raw:
        # chardet scores only the first 16 KB of its input, and plain ASCII tells it nothing.
        telling = b"".join(row for row in islice(raw, DETECTED) if not row.isascii() or 0 in row)
    encoding = options.encoding or chardet.detect(
        telling, max_bytes=len(telling) + 1, encoding_era=MODERN, exclude_encodings=RARE
    ).get("encoding")
    if not encoding:
        raise InputError("This is not text, Excel or Parquet. If it is text, pass --encoding.")
    encoding, is_odd = "utf-8" if encoding == "ascii" else encoding.lower(), False
    try:
        with path.open(encoding=encoding) as file, (copy := space.new_file()).open("wb") as target:
            while block := (file.read(BLOCK) + file.readline()).removeprefix("\ufeff"):
                lines = b"\n" + block.encode().removesuffix(b"\n") + b"\n"
                # DuckDB passes over an empty line, which would shift the rows' numbers.
                target.write(re.sub(rb"\n(?=\n)", b"\n ", lines)[1:])
                is_odd |= '"' in block and b'"' in lines.translate(None, PLAIN).replace(b'""', b"")
    except (LookupError, UnicodeError) as error:
        raise InputError(f"The file is not in {encoding!r}. Pass --encoding.") from error
    words = ACCENTED.search(telling[:BLOCK].decode(encoding, "ignore"))
    example = f", which reads {words[0]!r}" if words else ""
    space.choices.append(f"Encoding: {encoding}{example} (--encoding)")
    return copy, is_odd
