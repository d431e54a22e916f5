"""Reads delimited text: its dialect and its rows."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import clevercsv

from basketry.reading import InputError, ReadOptions
from basketry.reading.decoding import BLOCK, as_utf8
from basketry.reading.workspace import SAMPLE, Source, Workspace, file_sql, literal

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}
LONGEST_ROW = 16_000_000
csv.field_size_limit(max(LONGEST_ROW, csv.field_size_limit()))


def read_text(path: Path, options: ReadOptions, space: Workspace) -> Source:
    copy, has_open_quote = as_utf8(path, options, space)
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
    edge, inside = re.escape(mark), r'\\.|[^"]|""' if escape else '[^"]|""'
    quoted = re.compile(rf'((?<![^{edge}]) *+"(?:{inside})*+"?)(?: +(?={edge}|$))?')

    def tight(line: str) -> str:
        """`strict` allows no space after a closing quote. A line may start inside a cell."""
        opening = '"' if rows.line_num > finished else ""
        return quoted.sub(r"\1", opening + line).removeprefix(opening)

    lines = (tight(line) if '" ' in line else line for line in file)
    rows = csv.reader(lines, delimiter=mark, escapechar=escape, skipinitialspace=True, strict=True)
    number, finished, forms = 1, 0, set()

    def form(cells: list[str]) -> tuple[str, int]:
        """A line inside a cell is taken for a row if it starts like one and has as many cells."""
        return re.sub(r"\d", "0", "".join(cells[:1])), len(cells)

    try:
        for cells in rows:
            if number <= SAMPLE:
                forms.add(form(cells))
            if "\n" in (text := mark.join(cells)) and any("\n" in x and mark in x for x in cells):
                below = {form(line.split(mark)) for line in text.split("\n")[1:] if mark in line}
                if below & forms or form(cells) in below:
                    raise csv.Error
            yield [] if number == 1 and re.fullmatch("sep=.", text) else cells
            number, finished = number + 1, rows.line_num
    except csv.Error as error:
        found = f"Row {number:,} has a quotation mark that does not close its cell"
        raise InputError(f"{found}. Correct the row, or pass --delimiter.") from error
