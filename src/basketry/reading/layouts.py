"""Tells from a sample of rows where the table starts, and how it holds baskets."""

from dataclasses import dataclass, field

from basketry.reading import headers, names, patterns
from basketry.reading.formats.source import Row
from basketry.reading.interface import InputError, ReadOptions
from basketry.reading.patterns import column, reach

BASKET_ROLES = ("basket", "id", "customer", "ordered_at")
FIRST_COLUMN_IDS = ((0, "basket"), (0, "id"))

Cells = list[list[str]]


@dataclass
class Layout:
    kind: str
    header: list[str]
    """Empty cells where the file has no header."""
    kept: list[int] = field(default_factory=list)
    """Where a row is a whole basket: the columns that describe it. The others hold its items."""
    separator: str | None = None
    """What separates the items within a cell."""
    header_row: int = 0
    first_row: int = 0


def find_layout(sample: list[Row], options: ReadOptions, header_row: int | None) -> Layout:
    """`sample` has no empty rows. `header_row` is 0 for no header, and None if not known."""
    body = headers.below_title(sample) if options.skip_rows is None else sample
    if header_row is None:
        header_row = headers.named_header(sample, options)
    if header_row is not None:
        return _below(header_row, sample, options) if header_row else _without_header(body, options)

    widest = headers.widest_row(sample)
    table = _below(widest, sample, options)
    if table.kind == "onehot":
        return table
    if headers.heads_items(body[0][1], [cells for _, cells in body[1:]]):
        return _below(body[0][0], sample, options)
    bare = _without_header(body, options)
    rows = [cells for number, cells in sample if number > widest]
    return bare if bare.kind == "baskets" or headers.is_data(table.header, rows) else table


def _below(header_row: int, sample: list[Row], options: ReadOptions) -> Layout:
    header = dict(sample).get(header_row)
    if header is None:
        raise InputError(f"--header-row is {header_row}, but that row is empty or skipped.")
    rows = [cells for number, cells in sample if number > header_row and cells != header]
    layout = (
        _column_per_item(header, rows, options)
        or _items_in_one_column(header, rows, options)
        or _item_per_cell(header, rows, options)
        or Layout("lines", header)
    )
    layout.header_row, layout.first_row = header_row, header_row + 1
    return layout


def _column_per_item(header: list[str], rows: Cells, options: ReadOptions) -> Layout | None:
    if options.layout != "onehot" and (options.layout or options.item or options.item_separator):
        return None
    named = _named(header, options)
    kept, sold = [], 0
    for index, name in enumerate(header):
        values, role = column(rows, index), names.usual_role(name)
        # Shops sell dates and baskets, so a usual name over yes and no is still an item.
        describes = role and (not patterns.are_flags(values) or (index, role) in FIRST_COLUMN_IDS)
        is_repeated_basket = role == "basket" and len(set(values)) < len(values) * 0.9
        if (
            describes
            and (role in ("item", "item_name") or is_repeated_basket)
            and not options.layout
        ):
            return None
        if describes or index in named or not name.strip() or not patterns.are_marks(values):
            kept.append(index)
        else:
            sold += any(values)
    is_likely = sold >= max(2, len(kept) - 1)
    return Layout("onehot", header, kept) if options.layout or is_likely else None


def _items_in_one_column(header: list[str], rows: Cells, options: ReadOptions) -> Layout | None:
    lists = [name for name in header if headers.ITEM_LIST.fullmatch(names.plain(name))]
    usual = next(iter(lists or names.candidates("item", header)), None)
    item = names.find(options.item, header) if options.item else usual
    if options.layout == "lines" or item is None or len(_numbered_items(header)) > 1:
        return None
    index = header.index(item)
    kept = [other for other in range(len(header)) if other != index]
    if item in lists and item == header[-1] and any(reach(row) > len(header) for row in rows):
        return Layout("baskets", header, kept)

    ids = [other for other in kept if names.usual_role(header[other]) in ("basket", "id")]
    is_row_each = all(len(set(column(rows, other))) == len(rows) for other in ids or kept[:1])
    separator = options.item_separator
    if not separator and (is_row_each or options.layout):
        separator = patterns.find_separator(column(rows, index), is_list=item in lists)
    return Layout("baskets", header, kept, separator) if separator else None


def _item_per_cell(header: list[str], rows: Cells, options: ReadOptions) -> Layout | None:
    if options.layout == "lines" or (options.item and not options.layout):
        return None
    plain = [names.plain(name) for name in header]
    numbered = [index for index, name in enumerate(plain) if headers.NUMBERED.fullmatch(name)]
    items = [[row[index] for index in numbered if index < len(row)] for row in rows]
    if not (options.layout or len(_numbered_items(header)) > 1 or patterns.are_baskets(items)):
        return None
    kept = _named(header, options)
    for index, name in enumerate(header):
        if numbered:
            # Beside `0,1,2`, a first column without a name is the row index of pandas or R.
            describes = index not in numbered and (bool(plain[index]) or index == 0)
        else:
            describes = names.usual_role(name) in BASKET_ROLES
        if describes and index not in kept:
            kept.append(index)
    return Layout("baskets", header, sorted(kept), options.item_separator)


def _without_header(body: list[Row], options: ReadOptions) -> Layout:
    if options.layout == "onehot":
        raise InputError("A file with a column per item needs a header. Pass --header-row.")
    rows, first_row = [cells for _, cells in body], body[0][0]
    header = [""] * max(map(len, rows))
    kept = _named(header, options) or ([0] if patterns.are_row_ids(rows) else [])
    items = [[cell for index, cell in enumerate(row) if index not in kept] for row in rows]
    separator = options.item_separator
    if not separator and max(map(reach, items)) == 1:
        separator = patterns.find_separator(column(items, 0), is_list=False)
    is_likely = not options.item and (separator or patterns.are_baskets(items))
    if options.layout == "baskets" or (is_likely and not options.layout):
        return Layout("baskets", header, kept, separator, first_row=first_row)
    return Layout("lines", header, first_row=first_row)


def _numbered_items(header: list[str]) -> list[str]:
    return [name for name in header if headers.NUMBERED_ITEM.fullmatch(names.plain(name))]


def _named(header: list[str], options: ReadOptions) -> list[int]:
    """The columns that the flags name or use."""
    columns = names.column_names(header)
    used: set[str] = set()
    for text in options.columns():
        name = names.find(text, columns)
        used.update([name] if name else names.mentioned(text, columns))
    return [index for index, name in enumerate(columns) if name in used]
