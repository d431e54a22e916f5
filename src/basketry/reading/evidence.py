"""What a sample of cells looks like: the evidence by which readings are weighed."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

Cells = list[list[str]]
YES = {"1", "1.0", "true", "t", "yes", "y", "x", "ja", "oui", "si", "sí", "sim", "ya"}
NO = {"", "0", "0.0", "false", "f", "no", "n", "?", "-", "#", "na", "n/a", "nan"}
NO |= {"nein", "non", "nao", "não", "tidak"}
PADDING = {"", "NA", "N/A", "NaN", "nan", "None", "NULL", "null", "\\N", "?", "-"}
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
    return sum(bool(pattern.fullmatch(text)) for text in filled(values)) > 0.8 * len(filled(values))


def distinct(*columns: Sequence[str]) -> int:
    return len(set(zip(*columns, strict=True)))


def recur(values: list[str]) -> bool:
    return distinct(filled(values)) < len(filled(values))


def groups_neighbours(values: list[str]) -> bool:
    """Whether equal values stand together, in runs of about a basket's length."""
    values = filled(values)
    runs = sum(1 for _ in groupby(values))
    return 1 < runs <= 1.1 * distinct(values) and runs < len(values) <= 100 * runs


def are_ids(values: list[str]) -> bool:
    return mostly(CODE, values) and not mostly(DATE, values)


def are_flags(values: Iterable[str]) -> bool:
    return {value.strip().lower() for value in set(values)} <= YES | NO


def are_marks(values: list[str]) -> bool:
    """Whether a column could be one item's: yes and no, or counts of which some are nothing."""
    values = [value.lower() for value in values]
    others = [value for value in values if value not in YES and value not in NO]
    counts = [value for value in others if NUMBER.fullmatch(value)]
    # A few stray words are mistakes to report, not a reason to lose the item.
    if len(others) - len(counts) > len(filled(values)) / 4:
        return False
    is_index = not recur(values) and all(map(str.isdigit, values))
    # The hour of the day is a count too, but seldom nothing.
    least = len(counts) / 4 if distinct(counts) > 5 else 0
    return not counts or (sum(value in NO for value in values) > least and not is_index)


def wandering(rows: Cells) -> float:
    """The share of items that come first in one row and later in another. A column's do not."""
    baskets = [list(dict.fromkeys(filled(row))) for row in rows]
    both = {basket[0] for basket in baskets if basket} & {x for b in baskets for x in b[1:]}
    items = [item for basket in baskets for item in basket[:2]]
    # Numbers also wander between the columns of a table, so they count only in uneven rows.
    words = [item for item in items if not NUMBER.fullmatch(item)]
    if len(words) < len(items) / 4 and len({len(filled(row)) for row in rows}) > 1:
        words = items
    return sum(word in both for word in words) / (len(words) or 1)


def has_gaps(rows: Cells) -> bool:
    """Whether empty cells come before filled ones, as they do not in a list of items."""
    return sum(not all(map(str.strip, row[: reach(row)])) for row in rows) > len(rows) / 10
