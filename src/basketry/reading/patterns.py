"""What a sample of cells looks like: the evidence from which a layout is chosen."""

import ast
import re
from collections import defaultdict

YES = frozenset({"1", "1.0", "true", "t", "yes", "y", "x"})
NO = frozenset({"", "0", "0.0", "false", "f", "no", "n", "?", "-", "na", "n/a", "nan"})
COUNT = re.compile(r"\d+([.,]\d+)?")


def filled(cells: list[str]) -> list[str]:
    return [text for cell in cells if (text := cell.strip())]


def reach(cells: list[str]) -> int:
    """How many cells a row has, not counting empty ones at its end."""
    return max((index + 1 for index, cell in enumerate(cells) if cell.strip()), default=0)


def column(rows: list[list[str]], index: int) -> list[str]:
    return [row[index].strip() if index < len(row) else "" for row in rows]


def are_flags(values: list[str]) -> bool:
    return all(value in YES or value in NO for value in map(str.lower, set(values)))


def are_marks(values: list[str]) -> bool:
    """Whether a column could be one item's: yes and no, or counts of which some are nothing."""
    values = [value.lower() for value in values]
    others = [value for value in values if value not in YES and value not in NO]
    counts = [value for value in others if COUNT.fullmatch(value)]
    # A few stray words are mistakes to report, not a reason to lose the item.
    if len(others) - len(counts) > len(filled(values)) / 4:
        return False
    is_index = len(set(values)) == len(values) and all(map(str.isdigit, values))
    return not counts or (not NO.isdisjoint(values) and not is_index)


def are_baskets(rows: list[list[str]]) -> bool:
    """Whether values turn up in several positions, as items do and a table's values do not."""
    baskets = [list(dict.fromkeys(filled(row))) for row in rows]
    positions = defaultdict(set)
    for basket in baskets:
        for position, item in enumerate(basket):
            positions[item].add(position)
    # Numbers also wander between the columns of a table, so they count only where they are all.
    items = [item for basket in baskets for item in basket]
    words = [item for item in items if not COUNT.fullmatch(item)]
    if not words and len({reach(row) for row in rows}) > 1:
        words = items
    has_gaps = sum(len(filled(row)) < reach(row) for row in rows) > len(rows) / 10
    return not has_gaps and sum(len(positions[word]) > 1 for word in words) > len(words) / 5


def are_row_ids(rows: list[list[str]]) -> bool:
    """Whether each row opens with a number or code of its own, which is never an item."""
    ids = set(column(rows, 0))
    items = {item for row in rows for item in filled(row[1:])}
    counts_up = len(rows) >= 5 and column(rows, 0) == [str(n + 1) for n in range(len(rows))]
    is_own = counts_up or ids.isdisjoint(items)
    return len(ids) == len(rows) > 1 and is_own and all(re.search(r"\d", text) for text in ids)


def split_items(cell: str, separator: str) -> list[str]:
    """The items in `milk, bread` or in `['milk', 'bread']`."""
    if cell.startswith("[") and cell.endswith("]"):
        try:
            return [str(item) for item in ast.literal_eval(cell) if item is not None]
        except (ValueError, SyntaxError):
            cell = cell[1:-1]
    return cell.split(separator)


def find_separator(cells: list[str], is_list: bool) -> str | None:
    """What separates several items in a cell, if these cells hold several."""
    separator = max(",;|", key=lambda mark: sum(mark in cell for cell in cells))
    baskets = [split_items(cell, separator) for cell in cells]
    is_split = baskets != [[cell] for cell in cells]
    is_bracketed = all(cell.startswith("[") and cell.endswith("]") for cell in filled(cells))
    return separator if is_split and (is_list or is_bracketed or are_baskets(baskets)) else None
