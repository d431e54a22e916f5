"""Tells from a sample of rows where the table starts, and how it holds baskets."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from basketry.reading import evidence, names
from basketry.reading.evidence import CODE, DATE, NUMBER, Cells, column, filled, mostly, reach
from basketry.reading.interface import Doubt, InputError, ReadOptions, listing
from basketry.reading.sources import Row

ROWS_SEARCHED = 30
KINDS = {"lines": "a line per row", "baskets": "a basket per row", "onehot": "a column per item"}
OF_A_BASKET = ("basket", "id", "customer", "ordered_at", "store")


@dataclass
class Layout:
    kind: str
    header: list[str]
    """Empty cells where the file has no header."""
    kept: list[int] = field(default_factory=list)
    """The columns that do not hold a whole basket's items."""
    separator: str | None = None
    """What separates the items within a cell."""
    first_row: int = 0


def find_layout(sample: list[Row], options: ReadOptions, header_row: int | None) -> Layout:
    """`sample` has no empty rows. `header_row` is 0 for no header, and None if not known."""
    if header_row is None:
        header_row = _named_header(sample, options)
    if not header_row and options.skip_rows is None:
        sample = _below_title(sample, may_have_header=header_row is None)
    if header_row is None:
        is_header = _is_header(sample[0][1], [cells for _, cells in sample[1:]], options)
        header_row = sample[0][0] if is_header else 0
    header = dict(sample).get(header_row, [])
    if header_row and not header:
        raise InputError(f"--header-row is {header_row}, but that row is empty or skipped.")
    rows = [cells for number, cells in sample if number > header_row and cells != header]
    if not rows:
        raise InputError(f"There is a header, {listing(header)}, but no rows below it.")
    layout = _weigh(header or [""] * max(map(reach, rows)), rows, options)
    layout.first_row = header_row + 1 if header_row else sample[0][0]
    return layout


def _weigh(header: list[str], rows: Cells, options: ReadOptions) -> Layout:
    """Each reading of a row as a whole basket needs evidence. Without any, rows are lines."""
    return (
        _column_per_item(header, rows, options)
        or _list_in_one_cell(header, rows, options)
        or _item_per_cell(header, rows, options)
        or Layout("lines", header, list(range(len(header))))
    )


def _named_header(sample: list[Row], options: ReadOptions) -> int | None:
    """The row with the most known column names. One is not enough: `Date,1 May` is a caption."""

    def score(row: Row) -> int:
        known = {names.usual_role(cell) for cell in row[1]} - {None}
        given = [text for text in options.columns() if names.find(text, row[1])]
        has_both_ids = "basket" in known and not known.isdisjoint(("item", "item_name"))
        return len(known) + 2 * len(given) + 2 * has_both_ids

    best = max(sample[:ROWS_SEARCHED], key=score)
    # A shop may sell `dates` and `baskets`, but then they recur among other items.
    others = {cell for _, cells in sample if cells != best[1] for cell in filled(cells)}
    return best[0] if score(best) >= 2 and not others.issuperset(filled(best[1])) else None


def _below_title(sample: list[Row], may_have_header: bool) -> list[Row]:
    """A title is short and never recurs. It is set apart, or stands above an even table."""
    for index in reversed(range(1, min(len(sample) - 2, 8))):
        above = [cells for _, cells in sample[:index]]
        first, *rest = (cells for _, cells in sample[index:])
        if any(len(filled(cells)) > 2 for cells in above):
            continue
        below = {text for cells in (first, *rest) for text in filled(cells)}
        is_apart = sample[index][0] > sample[index - 1][0] + 1
        is_apart |= all(cells[0].startswith("#") and len(filled(cells)) == 1 for cells in above)
        is_narrower = max(map(reach, above)) < max(2, *map(reach, (first, *rest)))
        if not (is_apart or is_narrower) or any(below & set(filled(cells)) for cells in above):
            continue
        if is_apart and is_narrower:
            return sample[index:]
        is_wider = is_apart or reach(first) > max(map(reach, above))
        if may_have_header and is_wider and _is_header(first, rest, ReadOptions()):
            return sample[index:]
    return sample


def _is_header(first: list[str], rows: Cells, options: ReadOptions) -> bool:
    rows = [cells for cells in rows if cells != first]
    if first[0].startswith(("['", '["', "{")):
        return False
    if not rows or options.layout == "onehot" or _column_per_item(first, rows, ReadOptions()):
        return True
    cells = {cell for row in rows for cell in filled(row)}
    is_new = cells.isdisjoint(filled(first))
    if len(_numbered(first)) > len(filled(first)) / 2 and reach(first) >= max(map(reach, rows)):
        # pandas writes `0,1,2` above numbers too, but pads every row to that width.
        is_padded = first[:2] in (["0", "1"], ["", "0"]) and {len(first)} == set(map(len, rows))
        items = {cell for row in rows for cell in row[_numbered(first)[0] :]}
        if items.isdisjoint(filled(first)) or (is_padded and len(set(map(reach, rows))) > 1):
            return True
    if not is_new or any(NUMBER.fullmatch(cell) or DATE.fullmatch(cell) for cell in filled(first)):
        return False
    for index, name in enumerate(first):
        is_word = name.strip() and not CODE.fullmatch(name.strip())
        if names.usual_role(name) or (is_word and mostly(CODE, column(rows, index))):
            return True
    is_code = mostly(CODE, [first[0], *column(rows, 0)])
    return not is_code and _weigh([""] * len(first), rows, options).kind == "lines"


def _numbered(header: list[str]) -> list[int]:
    """The longest series of columns such as `Item 1,Item 2` or `0,1,2`."""
    series: dict[str, dict[int, int]] = {}
    for index, name in enumerate(header):
        if match := re.fullmatch(r"(\D*)(\d{1,6})", names.plain(name)):
            series.setdefault(match[1], {})[index] = int(match[2])
    counting = [
        (names.fits(stem, "item"), len(numbers), list(numbers))
        for stem, numbers in series.items()
        if len(numbers) > 1
        and list(numbers.values()) in (list(range(n, n + len(numbers))) for n in (0, 1))
    ]
    return max(counting)[2] if counting else []


def _named(header: list[str], options: ReadOptions) -> set[int]:
    """The columns that the flags name or use."""
    columns = names.unique(header)
    return {columns.index(name) for t in options.columns() for name in names.mentioned(t, columns)}


def _column_per_item(header: list[str], rows: Cells, options: ReadOptions) -> Layout | None:
    if options.layout != "onehot" and (options.layout or options.item or options.item_separator):
        return None
    is_all_flags = len(header) > 2 and evidence.are_flags(x.strip() for row in rows for x in row)
    if (options.layout or is_all_flags) and not filled(header):
        raise InputError("A file with a column per item needs a header that names the items.")
    kept, sold, has_lines, has_ids = _named(header, options), {}, False, False
    for index, name in enumerate(header):
        values, role = column(rows, index), names.usual_role(name)
        # Shops sell dates and baskets, so a usual name over yes and no is still an item.
        describes = role and (not evidence.are_flags(values) or (not index and role in OF_A_BASKET))
        if describes or index in kept or not name.strip() or not evidence.are_marks(values):
            kept.add(index)
            repeats = evidence.distinct(values) < 0.9 * len(values)
            has_lines |= role in ("item", "item_name") or (repeats and role == "basket")
            has_ids |= repeats and _is_id(values)
        elif any(values):
            sold[name.strip()] = values
    is_likely = len(sold) >= max(2, len(kept) + 1 if has_ids else len(kept) - 1) and not has_lines
    if options.layout or (is_likely and max(map(reach, rows)) <= len(header) and _are_marked(sold)):
        return Layout("onehot", header, sorted(kept))
    return None


def _are_marked(columns: dict[str, list[str]]) -> bool:
    """Whether cells mark the items above them. Baskets of numbers also look like counts."""
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    cells = [cell for row in rows for cell in filled(row)]
    if evidence.are_flags(cells):
        return not evidence.are_flags(columns)
    has_no = evidence.has_gaps(rows) or sum(cell in evidence.NO for cell in cells) > len(cells) / 4
    return has_no and not set(cells).issuperset(columns)


def _is_id(values: list[str]) -> bool:
    return mostly(CODE, values) and not mostly(DATE, values)


def _list_in_one_cell(header: list[str], rows: Cells, options: ReadOptions) -> Layout | None:
    columns = names.unique(header)
    tiers = (names.candidates(role, columns) for role in ("items", "item", "item_name"))
    named = next(filter(None, tiers), [])
    if options.item:
        named = [name for name in columns if names.find(options.item, [name])]
    is_wider = any(reach(row) > len(header) for row in rows)
    is_spread = is_wider or _spills(header, rows) or (_numbered(header) and not named)
    if options.layout == "lines" or is_spread:
        return None
    keys = [column(rows, columns.index(name)) for name in names.candidates("basket", columns)]
    is_row_each = bool(options.layout) or any(
        evidence.distinct(key) == len(key) or mostly(DATE, key) for key in keys or [column(rows, 0)]
    )
    separators = {}
    for name in named if named or options.item else columns:
        cells = filled(column(rows, columns.index(name)))
        if mark := options.item_separator:
            if len(named) == 1 or any(mark in cell for cell in cells):
                separators[name] = mark
        elif len(cells) > len(rows) / 2 and (mark := _separator(name, cells, is_row_each)):
            separators[name] = mark
    if len(separators) > 1:
        raise Doubt("Several columns hold lists.", ({"item": name} for name in separators))
    kept = [index for index, name in enumerate(columns) if name not in separators]
    return next((Layout("baskets", header, kept, mark) for mark in separators.values()), None)


def _spills(header: list[str], rows: Cells) -> bool:
    """Whether the last name, as in `id,items`, stands for every cell from there on."""
    last = reach(header)
    return names.fits(header[last - 1], "items") and any(reach(row) > last for row in rows)


def _separator(name: str, cells: list[str], is_row_each: bool) -> str | None:
    """What separates the items in a column's cells, if they hold several."""
    if any(evidence.item_of(cell) != cell for cell in cells):
        return ";"
    marks = ",;|" + (" " if all(re.fullmatch(r"[\d ]+", cell) for cell in cells) else "")
    separator = max(marks, key=lambda mark: sum(mark in cell for cell in cells))
    baskets = [evidence.split_items(cell, separator) for cell in cells]
    several = sum(len(basket) > 1 for basket in baskets)
    is_named = is_row_each and several and names.fits(name, "items")
    # Where a basket has several rows, a comma is more often part of a name.
    wanders = several > len(cells) / 5 and evidence.wandering(baskets) > (
        0.2 if is_row_each else 0.5
    )
    is_list = is_named or (wanders and not mostly(NUMBER, cells))
    return separator if is_list or all(map(evidence.is_bracketed, cells)) else None


def _item_per_cell(header: list[str], rows: Cells, options: ReadOptions) -> Layout | None:
    if options.layout == "lines" or (options.item and not options.layout):
        return None
    kept, numbered, every = _named(header, options), _numbered(header), set(range(len(header)))
    roles = list(map(names.usual_role, header))
    is_named = bool(numbered) and names.fits(names.plain(header[numbered[0]])[:-1], "item")
    if is_named or (numbered and not {"item", "item_name"} & set(roles)):
        kept |= every - set(numbered)
    elif _spills(header, rows):
        kept, is_named = set(range(reach(header) - 1)), True
    else:
        kept |= {index for index, role in enumerate(roles) if role in OF_A_BASKET}
        if not options.layout and any(roles[index] for index in every - kept):
            return None
    for index, name in enumerate([] if is_named else names.unique(header)):
        if index not in kept and not _describes(index, name, rows, options):
            break
        kept.add(index)
    items = [[cell for index, cell in enumerate(row) if index not in kept] for row in rows]
    keys = [column(rows, index) for index in kept | {0}]
    if options.layout or is_named or _are_baskets(items, keys, header):
        return Layout("baskets", header, sorted(kept), options.item_separator)
    return None


def _are_baskets(rows: Cells, keys: Cells, header: list[str]) -> bool:
    baskets = list(map(filled, rows))
    lengths = set(map(len, baskets))
    # A word that most rows repeat, such as `no`, fills a table's cells.
    repeats = Counter(item for row in baskets for item, n in Counter(row).items() if n > 1)
    if evidence.has_gaps(rows) or max(repeats.values(), default=0) > len(rows) / 2:
        return False
    # In the FIMI benchmarks, items are numbers in rising order, and need not change places.
    is_numeric = max(lengths) >= 5 and all(item.isdecimal() for row in baskets for item in row)
    if is_numeric and all(int(a) < int(b) for row in baskets for a, b in pairwise(row)):
        return True
    if any(_is_id(key) and evidence.groups_neighbours(key) for key in keys):
        return len(lengths) > 1 and evidence.wandering(rows) > 0.2
    is_unnamed = bool(_numbered(header)) or not filled(header)
    return evidence.wandering(rows) > 0.2 or (is_unnamed and len(lengths - {0}) > 2)


def _describes(index: int, name: str, rows: Cells, options: ReadOptions) -> bool:
    """Whether a leading column is the row's date, id or number of items, and so not an item."""
    values, rest = column(rows, index), [filled(row[index + 1 :]) for row in rows]
    if mostly(DATE, values) or values == [str(len(items)) for items in rest]:
        return True
    later = {item for items in rest for item in items}
    if options.basket or not later or not mostly(CODE, values):
        return False
    shapes = {re.sub(r"\d+", "0", item) for item in later}
    items_are_alike = len(shapes) < len(later) or not mostly(CODE, list(later))
    if items_are_alike and shapes.isdisjoint(re.sub(r"\d+", "0", value) for value in values):
        return True
    if evidence.distinct(values) < len(values):
        return False
    # Ids that look like the items stand out by their order, or by never repeating where items do.
    is_ordered = values == sorted(values, key=lambda value: (len(value), value))
    if (is_ordered and len(rows) >= 5) or len(rows) > max(20, len(later) / 2):
        return True
    if is_ordered or later.isdisjoint(values):
        readings = ({"layout": "baskets", "basket": [key]} for key in ("row", name))
        raise Doubt(f"{name!r} could hold ids or items.", readings)
    return False
