"""Finds the header among a file's first rows, below any title."""

import re

from basketry.reading import names
from basketry.reading.formats.source import Row
from basketry.reading.interface import ReadOptions
from basketry.reading.patterns import COUNT, column, filled, reach

ROWS_SEARCHED = 30
NUMBERED_ITEM = re.compile(r"(item|product|sku|article|상품|품목)\d+")
NUMBERED = re.compile(r"(item|product|sku|article|상품|품목|v|x|col|column|unnamed)?(\d+)")
ITEM_LIST = re.compile(r"(item|product|sku|article)(s|list|ids|names)")


def named_header(sample: list[Row], options: ReadOptions) -> int | None:
    """The row with the most known column names. One is not enough: `Date,1 May` is a caption."""

    def score(row: Row) -> int:
        cells = filled(row[1])
        known = {names.usual_role(cell) for cell in cells} - {None}
        given = [text for text in options.columns() if names.find(text, cells)]
        has_both_ids = "basket" in known and not known.isdisjoint(("item", "item_name"))
        return len(known) + 2 * len(given) + 2 * has_both_ids

    best = max(sample[:ROWS_SEARCHED], key=score)
    return best[0] if score(best) >= 2 else None


def widest_row(sample: list[Row]) -> int:
    """The first row that spans the table, which a title does not."""
    return max(sample[:ROWS_SEARCHED], key=lambda row: reach(row[1]))[0]


def heads_items(header: list[str], rows: list[list[str]]) -> bool:
    """Whether a row is `id,items`, `Item 1,Item 2,...` or `0,1,2,...`, and so not a basket."""
    plain = [names.plain(cell) for cell in filled(header)]
    numbers = [int(match[2]) for name in plain if (match := NUMBERED.fullmatch(name))]
    counts_up = len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    spans = reach(header) >= max(map(reach, rows), default=0)
    if counts_up and spans and numbers[0] <= 1 and len(numbers) > len(plain) / 2:
        is_bare = all(map(str.isdigit, plain))
        cells = {cell for row in rows for cell in filled(row)}
        return not cells & set(filled(header)) or (is_bare and not all(map(str.isdigit, cells)))
    return bool(ITEM_LIST.fullmatch(plain[-1]))


def is_data(header: list[str], rows: list[list[str]]) -> bool:
    """Whether a row reads like the ones below it: it holds a number, or a value that recurs."""
    return any(
        COUNT.fullmatch(text) or (text in column(rows, index) and header not in rows)
        for index, cell in enumerate(header)
        if (text := cell.strip())
    )


def below_title(sample: list[Row]) -> list[Row]:
    """Without a header to go by, a title is short, set apart, and never recurs."""
    for index in reversed(range(1, min(len(sample) - 2, 6))):
        above = [filled(cells) for _, cells in sample[:index]]
        below = {text for _, cells in sample[index:] for text in filled(cells)}
        has_gap = sample[index][0] > sample[index - 1][0] + 1
        is_apart = has_gap or all(cells[0].startswith("# ") for cells in above)
        if is_apart and all(len(cells) <= 2 and below.isdisjoint(cells) for cells in above):
            return sample[index:]
    return sample
