"""What a sample of cells looks like: the evidence by which readings are weighed."""

import ast
import contextlib
import json
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from basketry.reading import names

Cells = list[list[str]]

YES = {"1", "1.0", "true", "t", "yes", "y", "x", "ja", "oui", "si", "sí", "sim", "ya"}
NO = {"", "0", "0.0", "false", "f", "no", "n", "?", "-", "na", "n/a", "nan"}
NO |= {"nein", "non", "nao", "não", "tidak", "#"}
PADDING = frozenset({"", "NA", "N/A", "NaN", "nan", "None", "NULL", "null", "\\N", "?", "-"})
NUMBER = re.compile(r"\d+([.,]\d+)?")
DATE = re.compile(r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\w{1,3}\3(\d\d){1,2})([ T]\d+:.*)?")
CODE = re.compile(r"\S*\d\S*( \d+)?|\w+ \d+")


def filled(cells: Iterable[str]) -> list[str]:
    return [text for cell in cells if (text := cell.strip()) not in PADDING]


def reach(cells: list[str]) -> int:
    """How many cells a row has, not counting empty ones at its end."""
    return max((index + 1 for index, cell in enumerate(cells) if cell.strip()), default=0)


def column(rows: Cells, index: int) -> list[str]:
    return [row[index].strip() if index < len(row) else "" for row in rows]


def mostly(pattern: re.Pattern[str], values: list[str]) -> bool:
    values = filled(values)
    return sum(1 for value in values if pattern.fullmatch(value)) > 0.8 * len(values)


def distinct(*columns: Sequence[str]) -> int:
    return len(set(zip(*columns, strict=True)))


def determines(one: list[str], other: list[str]) -> bool:
    """Whether each value of `one` nearly always comes with the same value of `other`."""
    return distinct(one, other) <= 1.02 * distinct(one)


def groups_neighbours(values: list[str]) -> bool:
    """Whether equal values stand together, in runs of about a basket's length."""
    values = filled(values)
    runs = sum(1 for _ in groupby(values))
    return 1 < runs <= 1.1 * distinct(values) and runs < len(values) <= 100 * runs


def are_flags(values: Iterable[str]) -> bool:
    return all(value in YES or value in NO for value in map(str.lower, set(values)))


def are_marks(values: list[str]) -> bool:
    """Whether a column could be one item's: yes and no, or counts of which some are nothing."""
    values = [value.lower() for value in values]
    others = [value for value in values if value not in YES and value not in NO]
    counts = [value for value in others if NUMBER.fullmatch(value)]
    # A few stray words are mistakes to report, not a reason to lose the item.
    if len(others) - len(counts) > len(filled(values)) / 4:
        return False
    is_index = distinct(values) == len(values) and all(map(str.isdigit, values))
    # The hour of the day is a count too, but seldom nothing.
    least = len(counts) / 4 if distinct(counts) > 5 else 0
    return not counts or (sum(value in NO for value in values) > least and not is_index)


def wandering(rows: Cells) -> float:
    """The share of items that come first in one row and later in another.

    Items do that. The values of a table's columns do not, nor do the parts of `Tea, green`.
    """
    baskets = [list(dict.fromkeys(filled(row))) for row in rows]
    first = {basket[0] for basket in baskets if basket}
    later = {item for basket in baskets for item in basket[1:]}
    items = [item for basket in baskets for item in basket[:2]]
    # Numbers also wander between the columns of a table, so they count only in uneven rows.
    words = [item for item in items if not NUMBER.fullmatch(item)]
    if len(words) < len(items) / 4 and len({len(filled(row)) for row in rows}) > 1:
        words = items
    return sum(word in first and word in later for word in words) / (len(words) or 1)


def has_gaps(rows: Cells) -> bool:
    """Whether empty cells come before filled ones, as they do not in a list of items."""
    return sum(not all(map(str.strip, row[: reach(row)])) for row in rows) > len(rows) / 10


def is_bracketed(cell: str) -> bool:
    return cell[:1] + cell[-1:] in ("[]", "{}")


def split_items(cell: str, separator: str) -> list[str]:
    """The items in `milk, bread`, `['milk', 'bread']`, `{milk,bread}` or `2× milk, 1× bread`."""  # noqa: RUF002
    if is_bracketed(cell := cell.strip()):
        for parse in (json.loads, ast.literal_eval) if "'" in cell or '"' in cell else ():
            with contextlib.suppress(ValueError, SyntaxError, TypeError):
                return [item_of(item) for item in parse(cell) if item is not None]
        cell = cell[1:-1]
    return [item_of(re.sub(r"^\s*\d+\u00d7 ", "", item)) for item in cell.split(separator)]


def item_of(value: object) -> str:
    """A record such as WooCommerce's `name:Tea|quantity:2` stands for the item that it names."""
    if isinstance(value, str) and "|" in value and re.search(r"(^|\|)name:", value):
        value = dict(field.partition(":")[::2] for field in value.split("|"))
    if isinstance(value, dict):
        keys = names.candidates("item_name", value) or names.candidates("item", value)
        return str(value["name"] if "name" in value else value[keys[0]] if keys else value)
    return str(value)
