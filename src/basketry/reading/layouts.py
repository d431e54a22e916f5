"""Tells from a sample of rows where the table starts, and how it holds baskets."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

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
        is_table = may_have_header and max(map(reach, above)) < reach(first)
        is_table = is_table and _is_header(first, rest, ReadOptions())
        if (is_apart or is_table) and all(below.isdisjoint(filled(cells)) for cells in above):
            return sample[index:]
    return sample


def _is_header(first: list[str], rows: Cells, options: ReadOptions) -> bool:
    rows = [cells for cells in rows if cells != first]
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
    if mostly(CODE, column(rows, 0)) and not CODE.fullmatch(first[0].strip()):
        return True
    if any(map(names.usual_role, first)):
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
    if options.layout and not filled(header):
        raise InputError("A file with a column per item needs a header. Pass --header-row.")
    kept, sold, is_lines = _named(header, options), [], False
    for index, name in enumerate(header):
        values, role = column(rows, index), names.usual_role(name)
        # Shops sell dates and baskets, so a usual name over yes and no is still an item.
        describes = role and (not evidence.are_flags(values) or (not index and role in OF_A_BASKET))
        if describes or index in kept or not name.strip() or not evidence.are_marks(values):
            kept.add(index)
            is_lines |= role in ("item", "item_name", "items")
            repeats = evidence.distinct(values) < 0.9 * len(values)
            is_lines |= repeats and (
                role == "basket" or (not index and not role and _is_id(values))
            )
        elif any(values):
            sold.append(index)
    marks = [[row[index] for index in sold if index < len(row)] for row in rows]
    cells = {cell.strip() for row in marks for cell in row}
    # Short baskets of numbers, padded with empty cells, also look like counts.
    said = [cell.lower() for row in marks for cell in filled(row)]
    has_no = evidence.has_gaps(marks) or sum(cell in evidence.NO for cell in said) > len(said) / 4
    items = [header[index].strip() for index in sold]
    is_new = not evidence.are_flags(items) if evidence.are_flags(cells) else not cells >= set(items)
    is_likely = len(sold) >= max(2, len(kept) - 1) and is_new and not is_lines
    if is_likely and (has_no or evidence.are_flags(cells)) and max(map(reach, rows)) <= len(header):
        return Layout("onehot", header, sorted(kept))
    return Layout("onehot", header, sorted(kept)) if options.layout else None


def _is_id(values: list[str]) -> bool:
    return mostly(CODE, values) and not mostly(DATE, values)


def _list_in_one_cell(header: list[str], rows: Cells, options: ReadOptions) -> Layout | None:
    columns = names.unique(header)
    usual = names.candidates("items", columns) or names.candidates("item", columns)
    usual = usual or names.candidates("item_name", columns)
    tried = filled([names.find(options.item, columns) or ""]) if options.item else usual or columns
    if options.layout == "lines" or any(reach(row) > len(header) for row in rows):
        return None
    ids = [columns.index(name) for name in names.candidates("basket", columns)] or [0]
    is_row_each = options.layout or any(len(set(column(rows, i))) == len(rows) for i in ids)
    lists = []
    for name in tried:
        cells = filled(column(rows, index := columns.index(name)))
        marks = ",;|" + (" " if all(re.fullmatch(r"[\d ]+", cell) for cell in cells) else "")
        separator = max(marks, key=lambda mark: sum(mark in cell for cell in cells))
        is_records = any(evidence.item_of(cell) != cell for cell in cells)
        separator = options.item_separator or (";" if is_records else separator)
        baskets = [evidence.split_items(cell, separator) for cell in cells]
        if sum(basket != [cell] for basket, cell in zip(baskets, cells, strict=True)) == 0:
            if not (options.item_separator and len(tried) == 1):
                continue
        is_marked = options.item_separator or all(map(evidence.is_bracketed, cells)) or is_records
        is_named = is_row_each and names.fits(name, "items")
        is_common = sum(len(basket) > 1 for basket in baskets) > len(rows) / 5
        wanders = is_common and evidence.wandering(baskets) > (0.2 if is_row_each else 0.5)
        is_amount = separator == "," and mostly(re.compile(r"\d+(,\d+)?"), cells) and not usual
        if is_marked or is_named or (wanders and not is_amount):
            lists.append(Layout("baskets", header, [*range(len(header))], separator))
            lists[-1].kept.remove(index)
    if len(_numbered(header)) > 1 and not usual and not options.item:
        return None
    if len(lists) > 1:
        found = [(set(range(len(header))) - set(layout.kept)).pop() for layout in lists]
        raise Doubt("Several columns hold lists.", ({"item": columns[index]} for index in found))
    return next(iter(lists), None)


def _item_per_cell(header: list[str], rows: Cells, options: ReadOptions) -> Layout | None:
    if options.layout == "lines" or (options.item and not options.layout):
        return None
    kept, numbered = _named(header, options), _numbered(header)
    stem = names.plain(header[numbered[0]]).rstrip("01") if numbered else ""
    is_named = names.fits(stem, "item")
    if numbered and (is_named or not names.candidates("item", header)):
        kept |= set(range(len(header))) - set(numbered)
    else:
        roles = list(map(names.usual_role, header))
        kept |= {index for index, role in enumerate(roles) if role in OF_A_BASKET}
        is_wider = any(reach(row) > len(header) for row in rows)
        is_named = is_wider and names.fits(header[-1], "items")
        if is_named:
            kept |= set(range(len(header) - 1))
        elif not options.layout and any(roles[i] for i in set(range(len(header))) - kept):
            return None
    if not is_named and not (options.basket and options.layout):
        kept |= set(takewhile(lambda i: i in kept or _describes(rows, i), range(len(header))))
    items = [[cell for index, cell in enumerate(row) if index not in kept] for row in rows]
    is_likely = evidence.wandering(items) > 0.2 or _are_sorted_numbers(items)
    if options.layout or is_named or (is_likely and not evidence.has_gaps(items)):
        return Layout("baskets", header, sorted(kept), options.item_separator)
    return None


def _are_sorted_numbers(rows: Cells) -> bool:
    """As in the FIMI benchmarks, whose items need not change places."""
    baskets = list(map(filled, rows))
    if max(map(len, baskets)) < 5 or not all(x.isdecimal() for row in baskets for x in row):
        return False
    return all(int(one) < int(next_) for row in baskets for one, next_ in pairwise(row))


def _describes(rows: Cells, index: int) -> bool:
    """Whether a leading column is the row's date, id or number of items, and so not an item."""
    values = column(rows, index)
    later = [cell for row in rows for cell in filled(row[index + 1 :])]
    if mostly(DATE, values) or values == [str(len(filled(row[index + 1 :]))) for row in rows]:
        return True
    if not mostly(CODE, values) or not later:
        return False
    shapes = Counter(re.sub(r"\d+", "0", cell) for cell in later)
    if set(values).isdisjoint(later) and not any(re.sub(r"\d+", "0", v) in shapes for v in values):
        return len(shapes) < len(set(later)) or not any(map(CODE.fullmatch, later[:50]))
    if len(set(values)) < len(values):
        return False
    # Ids that look like the items stand out by their order, or by never repeating where items do.
    is_ordered = values == sorted(values, key=lambda value: (len(value), value))
    if (is_ordered and len(rows) >= 5) or len(rows) > max(20, len(set(later)) / 2):
        return True
    if is_ordered or set(values).isdisjoint(later):
        readings = [{"layout": "baskets", "basket": [n]} for n in ("row", f"column_{index + 1}")]
        raise Doubt("The first column could hold ids or items.", list(map(dict, readings)))
    return False
