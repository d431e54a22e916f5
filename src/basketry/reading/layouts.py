"""Tells from a sample of rows where a table starts, and how it holds baskets."""

import re
from collections import Counter
from itertools import chain, pairwise

from basketry.reading import evidence, names
from basketry.reading.evidence import CODE, DATE, NUMBER, Cells, column, filled, mostly, reach
from basketry.reading.interface import Doubt, InputError, ReadOptions
from basketry.reading.items import Layout, is_bracketed, item_of


def find_start(sample: dict[int, list[str]], options: ReadOptions) -> tuple[int, bool]:
    """The number of the table's first row, and whether it is a header."""

    def known_names(cells: list[str]) -> int:
        ids = names.candidates(cells, "basket") and names.candidates(cells, "item", "item_name")
        given = [text for text in options.columns() if names.find(text, cells)]
        return sum(map(names.fits, set(cells))) + 2 * len(given) + 2 * bool(ids)

    numbers, rows, is_open = list(sample), list(sample.values()), options.header_row is None
    # One name is not enough: `Date,1 May` is a caption. A shop may sell `dates`, but they recur.
    best = max(rows[:30], key=known_names)
    recurs = set(filled(best)) <= set(filled(chain(*(row for row in rows if row != best))))
    if options.header_row or (is_open and known_names(best) > 1 and not recurs):
        return options.header_row or numbers[rows.index(best)], True
    for top in reversed(range(1, min(len(rows) - 2, 8)) if options.skip_rows is None else []):
        # A title is short and never recurs. It is set apart, or stands above a header.
        is_short = max(map(reach, rows[:top])) < min(3, max(2, *map(reach, rows[top:])))
        if is_short and set(filled(chain(*rows[:top]))).isdisjoint(filled(chain(*rows[top:]))):
            has_header = is_open and _is_header(rows[top], rows[top + 1 :], options)
            if has_header or numbers[top] - 1 not in sample or rows[top - 1][0].startswith("# "):
                return numbers[top], has_header
    return numbers[0], is_open and _is_header(rows[0], rows[1:], options)


def _is_header(first: list[str], rows: Cells, options: ReadOptions) -> bool:
    rows, words, series = [row for row in rows if row != first], filled(first), _series(first)
    if not rows or options.layout == "onehot" or _is_onehot(first, rows, _marks(first, rows)):
        return True
    if len(series) > len(words) / 2 and reach(first) >= max(map(reach, rows)):
        # pandas writes `0,1,2` above numbers too, but pads every row to that width.
        is_padded = first[series[0]] == "0" and {len(first)} == set(map(len, rows))
        is_new = set(words).isdisjoint(chain(*(row[series[0] :] for row in rows)))
        return is_new or (is_padded and len(set(map(reach, rows))) > 1)
    below = set(filled(chain(*rows)))
    if any(x in below or x[0] in "[{" or NUMBER.fullmatch(x) or DATE.fullmatch(x) for x in words):
        return False
    # A word above codes is their name. So is a first row above lines, unless it has a code too.
    codes = [name for index, name in enumerate(first) if mostly(CODE, column(rows, index))]
    if any(map(names.fits, words)) or not all(map(CODE.fullmatch, filled(codes))):
        return True
    return first[0] not in codes and weigh([""] * len(first), rows, options).kind == "lines"


def weigh(header: list[str], rows: Cells, options: ReadOptions) -> Layout:
    """Each reading of a row as a whole basket needs evidence. Without any, rows are lines."""
    columns, every = names.unique(header), set(range(len(header)))
    used = {columns.index(name) for t in options.columns() for name in names.mentioned(t, columns)}
    if not filled(header) and (options.layout == "onehot" or evidence.are_flags(chain(*rows))):
        raise InputError("A file with a column per item needs a header that names the items.")
    marks = _marks(header, rows) - used
    is_open = not (options.layout or options.item or options.item_separator)
    if options.layout == "onehot" or (is_open and _is_onehot(header, rows, marks)):
        return Layout("onehot", header, every - marks)
    listed = options.layout != "lines" and _listed(header, rows, used, options)
    return listed or Layout("lines", header, every)


def _marks(header: list[str], rows: Cells) -> set[int]:
    """The columns that could each be one item's. Over yes and no, `dates` is an item too."""
    found = set()
    for index, name in enumerate(header):
        values = column(rows, index)
        is_flags = evidence.are_flags(values) and (index or not names.fits(name, *names.OF_BASKET))
        if name.strip() and (is_flags or not names.fits(name)) and evidence.are_marks(values):
            found.add(index)
    return found


def _is_onehot(header: list[str], rows: Cells, marks: set[int]) -> bool:
    others = {name: column(rows, i) for i, name in enumerate(header) if i not in marks}
    sold = {header[i].strip(): column(rows, i) for i in sorted(marks) if any(column(rows, i))}
    has_ids = any(evidence.are_ids(v) and len(set(v)) < 0.9 * len(v) for v in others.values())
    is_few = len(sold) < max(2, len(header) - len(marks) + (1 if has_ids else -1))
    is_wider = max(map(reach, rows)) > len(header)
    if is_few or is_wider or names.candidates(others, "item", "item_name"):
        return False
    if evidence.are_flags(cells := filled(chain(*sold.values()))):
        return not evidence.are_flags(sold)
    # Baskets of numbers also look like counts, but have neither gaps nor zeros.
    has_gaps = evidence.has_gaps(list(map(list, zip(*sold.values(), strict=True))))
    has_zeros = sum(cell in evidence.NO for cell in cells) > len(cells) / 4
    return (has_gaps or has_zeros) and not set(cells).issuperset(sold)


def _series(header: list[str]) -> list[int]:
    """Columns such as `Item 1,Item 2` or `0,1,2`: a series of items, or else the longest."""
    series: dict[str, list[int]] = {}
    for index, name in enumerate(header):
        if match := re.fullmatch(r"(\D*)(\d{1,6})", names.plain(name)):
            members = series.setdefault(match[1], [])
            members += [index] if int(match[2]) - len(members) in (0, 1) else []
    found = [(names.fits(stem, "item"), len(s), s) for stem, s in series.items() if len(s) > 1]
    return max(found)[2] if found else []


def _listed(header: list[str], rows: Cells, used: set[int], options: ReadOptions) -> Layout | None:
    """Items listed in a series of columns, from some cell on, or within one cell."""
    columns, series, last = names.unique(header), _series(header), reach(header) - 1
    every, widest = set(range(len(header))), max(map(reach, rows))
    named = names.candidates(columns, "items", "item", "item_name")
    is_named = bool(series) and names.fits(names.plain(header[series[0]])[:-1], "item")
    if series and not options.item and (is_named or not named):
        kept = every - set(series) | used
    elif is_named := names.fits(header[last], "items") and widest > last + 1:
        kept = set(range(last))
    elif widest <= len(header) and (found := _in_one_cell(header, rows, options)):
        return found
    else:
        kept = used | {index for index in every if names.fits(header[index], *names.OF_BASKET)}
        is_table = options.item or any(names.fits(header[index]) for index in every - kept)
        if is_table and not options.layout:
            return None
    for index, name in enumerate([] if is_named else columns):
        if index not in kept and not _describes(index, name, rows, options):
            break
        kept.add(index)
    items = [[cell for index, cell in enumerate(row) if index not in kept] for row in rows]
    keys = [column(rows, index) for index in kept | {0}]
    is_listed = options.layout or is_named or _are_baskets(items, keys, bool(series) or last < 0)
    return Layout("baskets", header, kept, options.item_separator) if is_listed else None


def _in_one_cell(header: list[str], rows: Cells, options: ReadOptions) -> Layout | None:
    table = {name: filled(column(rows, index)) for index, name in enumerate(names.unique(header))}
    named = names.candidates(table, "items", "item", "item_name") or list(table)
    named = [name for name in table if names.find(options.item, [name])] if options.item else named
    key = table[next(iter(names.candidates(table, "basket") or table))]
    is_row_each = bool(options.layout) or not evidence.recur(key) or mostly(DATE, key)
    if given := options.item_separator:
        lists = {name: given for name in named if len(named) == 1 or given in "".join(table[name])}
    else:
        full = [name for name in named if len(table[name]) > len(rows) / 2]
        lists = {n: mark for n in full if (mark := _separator(n, table[n], is_row_each))}
    if len(lists) > 1:
        raise Doubt("Several columns hold lists.", ({"item": name} for name in lists))
    kept = {index for index, name in enumerate(table) if name not in lists}
    return Layout("baskets", header, kept, *lists.values()) if lists else None


def _separator(name: str, cells: list[str], is_row_each: bool) -> str | None:
    """What separates the items in a column's cells, if they hold several."""
    marks = ",;|" + (" " if all(re.fullmatch(r"[\d ]+", cell) for cell in cells) else "")
    mark = max(marks, key=lambda mark: sum(mark in cell for cell in cells))
    several = sum(mark in cell for cell in cells) / len(cells)
    # Where a basket has several rows, a comma is more often part of a name.
    wanders = evidence.wandering([x.split(mark) for x in cells]) > (0.2 if is_row_each else 0.5)
    is_list = wanders and several > 0.2 and not mostly(NUMBER, cells)
    if any(item_of(cell) != cell for cell in cells):
        return ";"
    is_named = is_row_each and several and names.fits(name, "items")
    return mark if is_list or is_named or all(map(is_bracketed, cells)) else None


def _are_baskets(rows: Cells, keys: Cells, is_unnamed: bool) -> bool:
    baskets = list(map(filled, rows))
    lengths, wanders = set(map(len, baskets)), evidence.wandering(rows) > 0.2
    # A word that most rows repeat, such as `no`, fills a table's cells.
    repeats = Counter(item for row in baskets for item, n in Counter(row).items() if n > 1)
    if evidence.has_gaps(rows) or max(repeats.values(), default=0) > len(rows) / 2:
        return False
    # In the FIMI benchmarks, items are numbers in rising order, and need not change places.
    is_numeric = max(lengths) >= 5 and all(map(str.isdecimal, chain(*baskets)))
    if is_numeric and all(int(a) < int(b) for row in baskets for a, b in pairwise(row)):
        return True
    if any(evidence.are_ids(key) and evidence.groups_neighbours(key) for key in keys):
        return wanders and len(lengths) > 1
    return wanders or (is_unnamed and len(lengths - {0}) > 2)


def _describes(index: int, name: str, rows: Cells, options: ReadOptions) -> bool:
    """Whether a leading column is the row's date, id or number of items, and so not an item."""
    values, rest = column(rows, index), [filled(row[index + 1 :]) for row in rows]
    if mostly(DATE, values) or values == [str(len(items)) for items in rest]:
        return True
    if options.basket or not (later := set(chain(*rest))) or not mostly(CODE, values):
        return False
    if not mostly(CODE, list(later)) or evidence.recur(values):
        return not mostly(CODE, list(later)) and later.isdisjoint(values)
    # Ids that look like the items stand out by their order, or by never repeating where items do.
    is_ordered = values == sorted(values, key=lambda value: (len(value), value))
    is_certain = (is_ordered and len(rows) >= 5) or len(rows) > max(20, len(later) / 2)
    if not is_certain and (is_ordered or later.isdisjoint(values)):
        readings = ({"layout": "baskets", "basket": [key]} for key in ("row", name))
        raise Doubt(f"{name!r} could hold ids or items.", readings)
    return is_certain
