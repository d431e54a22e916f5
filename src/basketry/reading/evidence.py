"""What cells hold, and what a sample of them looks like: the evidence that weighs a reading."""

import ast
import contextlib
import json
import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, zip_longest

from basketry.reading import names

Rows = list[list[str]]
PADDING = {"", "NA", "N/A", "NaN", "nan", "None", "NULL", "null", "\\N", "?", "-"}
NO = {"0", "0.0", "false", "f", "no", "n", "#", "nein", "non", "nao", "não", "tidak"}
NO |= set(map(str.lower, PADDING))
FLAGS = NO | {"1", "1.0", "true", "t", "yes", "y", "x", "ja", "oui", "si", "sí", "sim", "ya"}
NUMBER = re.compile(r"\d+([.,]\d+)?")
DATE = re.compile(r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\w{1,3}\3(\d\d){1,2})([ T]\d+:.*)?")
CODE = re.compile(r"\S*\d\S*( \d+)?|\w+ \d+")
BRACKETED = re.compile(r"\[.*\]|\{.*\}", re.DOTALL)
COUNT = re.compile(r"^\s*-?\d+\u00d7 ")
REFUND = re.compile(r"\s*-\d+\u00d7 ")
MEASURE = re.compile(r"[-$€£ ]*\d+[.,]\d+[ €]*|\d+:\d\d(:\d\d)?")


class Column(str):
    """A column's name, which also carries its SQL, its type and what its first values look like."""

    def __new__(cls, name: str, *_: object) -> Column:
        return super().__new__(cls, name)

    def __init__(self, name: str, cells: Iterable[str] = (), position: int = 0, kind: str = ""):
        self.position, self.type = position, kind
        self.is_named = not re.fullmatch(r"column_\d+", name)
        # The prefix keeps the file's columns apart from ours.
        self.sql = '"_' + name.replace('"', '""') + '"'
        self.text = f"as_text({self.sql})"
        self.values = list(map(str.strip, cells))
        self.filled = filled(self.values)
        self.fullness = len(self.filled) / (len(self.values) or 1)
        self.counts = Counter(self.filled)
        self.recurs = len(self.counts) < len(self.filled)
        # Whether equal values stand together, in runs of about a basket's length.
        runs = len(list(groupby(self.filled)))
        self.groups = 1 < runs <= 1.1 * len(self.counts) and runs < len(self.filled) <= 100 * runs
        self.is_date, self.is_number = self._mostly(DATE), self._mostly(NUMBER)
        self.is_code, self.is_measure = self._mostly(CODE), self._mostly(MEASURE)
        self.is_id = self.is_code and not self.is_date
        self.is_flag = set(map(str.lower, self.counts)) <= FLAGS

    def is_within(self, other: Column) -> bool:
        """Whether each value goes with one of `other`, as a receipt goes with one customer."""
        return len(set(zip(self.values, other.values, strict=True))) <= 1.02 * len(set(self.values))

    def _mostly(self, pattern: re.Pattern[str]) -> bool:
        matches = sum(count for text, count in self.counts.items() if pattern.fullmatch(text))
        return matches > 0.8 * len(self.filled)


def profile(header: list[str], rows: Rows, types: Iterable[str] = ()) -> list[Column]:
    columns = enumerate(zip_longest(names.unique(header), types, *rows, fillvalue=""))
    return [Column(name, cells, at, kind) for at, (name, kind, *cells) in columns if name]


def filled(cells: Iterable[str]) -> list[str]:
    return [text for cell in cells if (text := cell.strip()) not in PADDING]


def reach(cells: list[str]) -> int:
    """How many cells a row has, not counting empty ones at its end."""
    return max((index + 1 for index, cell in enumerate(cells) if cell.strip()), default=0)


def wandering(rows: Rows) -> float:
    """The share of items that come first in one row and later in another. A column's do not."""
    baskets = [list(dict.fromkeys(filled(row))) for row in rows]
    both = {basket[0] for basket in baskets if basket} & {x for b in baskets for x in b[1:]}
    items = [item for basket in baskets for item in basket[:2]]
    # Numbers also wander between the columns of a table, so they count only in uneven rows.
    words = [item for item in items if not NUMBER.fullmatch(item)]
    if len(words) < len(items) / 4 and len({len(filled(row)) for row in rows}) > 1:
        words = items
    return sum(word in both for word in words) / (len(words) or 1)


def has_gaps(rows: Rows) -> bool:
    """Whether empty cells come before filled ones, as they do not in a list of items."""
    return sum(not all(map(str.strip, row[: reach(row)])) for row in rows) > len(rows) / 10


def split_items(cell: str, separator: str, is_counted: bool = False) -> list[str]:
    """The items in `milk, bread`, `['milk', 'bread']`, `{milk,bread}` or `2× milk, 1× bread`."""  # noqa: RUF002
    if BRACKETED.fullmatch(cell):
        for parse in (json.loads, ast.literal_eval) if "'" in cell or '"' in cell else ():
            with contextlib.suppress(ValueError, SyntaxError, TypeError):
                return [item_of(item) for item in parse(cell) if item is not None]
        cell = cell[1:-1]
    # Where every item has a count, a separator without one is part of a name.
    mark = re.escape(separator) + (r"(?=\s*-?\d+\u00d7 )" if is_counted else "")
    return [item_of(COUNT.sub("", x)) for x in re.split(mark, cell) if not REFUND.match(x)]


def item_of(value: object) -> str:
    """A struct, or WooCommerce's `name:Tea|quantity:2`, stands for the item that it names."""
    if isinstance(value, str) and "|" in value and re.search(r"(^|\|)name:", value):
        value = dict(field.partition(":")[::2] for field in value.split("|"))
    if isinstance(value, dict) and (keys := names.candidates(value, "item_name", "name", "item")):
        return str(value[keys[0]])
    return str(value)
