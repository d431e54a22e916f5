"""Tells from a sample of rows where a table starts, and how it holds baskets."""

import re
from collections import Counter
from itertools import chain, dropwhile, pairwise

from basketry.reading import Doubt, InputError, ReadOptions, evidence, listing, names
from basketry.reading.evidence import BRACKETED, DATE, NO, NUMBER, Column, Rows, filled, reach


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
            has_header = is_open and Layout(rows[top], rows[top:], options).has_header()
            if has_header or numbers[top] - 1 not in sample or rows[top - 1][0].startswith("# "):
                return numbers[top], has_header
    return numbers[0], is_open and Layout(rows[0], rows, options).has_header()


class Layout:
    """The first rows, under a header that has empty cells where the file has none."""

    def __init__(self, header: list[str], rows: Rows, options: ReadOptions) -> None:
        self.header, self.options, self.separator = header, options, options.item_separator
        self.rows = [row for row in rows if row != header]
        self.columns = evidence.profile(header, self.rows)
        self.key = (names.candidates(self.columns, "basket") or self.columns)[0]
        self.width = max(map(reach, self.rows), default=0)
        self.series = [self.columns[position] for position in _series(header)]
        used = names.mentioned(options.columns(), self.columns)
        self.free = [column for column in self.columns if column not in used]
        self.marks = {column for column in self.free if column.is_named and _has_marks(column)}

    def has_header(self) -> bool:
        """Whether the header is one, and not just the first row of data."""
        header, rows, words = self.header, self.rows, filled(self.header)
        if not rows or self.options.layout == "onehot" or self._is_onehot():
            return True
        if len(self.series) > len(words) / 2 and reach(header) >= self.width:
            # pandas writes `0,1,2` above numbers too, but pads every row to that width.
            is_padded = self.series[0] == "0" and {len(header)} == set(map(len, rows))
            is_new = all(column.counts.keys().isdisjoint(words) for column in self.series)
            return is_new or (is_padded and len(set(map(reach, rows))) > 1)
        is_value = any(x[0] in "[{" or NUMBER.fullmatch(x) or DATE.fullmatch(x) for x in words)
        if is_value or not set(words).isdisjoint(filled(chain(*rows))):
            return False
        # A word above codes is their name. So is a first row above lines, unless it has a code too.
        above_codes = filled(header[column.position] for column in self.columns if column.is_code)
        if any(map(names.fits, words)) or not all(map(evidence.CODE.fullmatch, above_codes)):
            return True
        bare = Layout([""] * len(header), rows, self.options)
        return not self.columns[0].is_code and bare.weigh() == "lines"

    def weigh(self) -> str:
        """Each reading of a row as a whole basket needs evidence. Without any, rows are lines."""
        given, is_bare = self.options, not filled(self.header)
        if is_bare and (given.layout == "onehot" or all(c.is_flag for c in self.columns)):
            raise InputError("A file with a column per item needs a header that names the items.")
        is_open = not (given.layout or given.item or given.item_separator)
        self.kind, items = "lines", set()
        if given.layout == "onehot" or (is_open and self._is_onehot()):
            self.kind, items = "onehot", self.marks
        elif given.layout != "lines" and (listed := self._listed()) is not None:
            self.kind, items = "baskets", set(listed)
        self.kept = {column.position: column for column in self.columns if column not in items}
        self.is_counted = all(evidence.COUNT.match(cell) for c in items for cell in c.counts)
        return self.kind

    def items(self, row: int, cells: list[str]) -> list[str]:
        """Once weighed, the items of a row that is a whole basket. The `kept` cells hold none."""
        if self.kind == "onehot":
            marked = (i for i, cell in enumerate(cells) if cell not in NO and i not in self.kept)
            return [self.header[i] for i in marked if self._is_sold(row, i, cells[i])]
        found = filled(cell for index, cell in enumerate(cells) if index not in self.kept)
        # A list that was saved without quotes around it falls apart into cells.
        if BRACKETED.fullmatch(whole := ",".join(found)) and not any(
            map(BRACKETED.fullmatch, found[1:])
        ):
            return filled(evidence.split_items(whole, self.separator or ","))
        if mark := self.separator:
            return filled(chain(*(evidence.split_items(c, mark, self.is_counted) for c in found)))
        return [evidence.item_of(item) if "|" in item else item for item in found]

    def _is_sold(self, row: int, index: int, cell: str) -> bool:
        item, mark = self.header[index : index + 1], cell.strip().lower()
        if mark in NO or (item and (mark in evidence.FLAGS or NUMBER.fullmatch(mark))):
            return mark not in NO and bool(mark.strip("0.,"))
        found = f"Row {row:,} has {listing([cell])} under {listing(item) or 'no name'}"
        raise InputError(f"{found}, which is not an item's yes, no or count. Correct the cell.")

    def _is_onehot(self) -> bool:
        sold = [column for column in self.columns if column in self.marks and any(column.values)]
        others = set(self.columns) - self.marks
        has_ids = any(c.is_id and len(c.counts) < 0.9 * len(self.rows) for c in others)
        is_few = len(sold) < max(2, len(others) + (1 if has_ids else -1))
        if is_few or self.width > len(self.header) or names.candidates(others, "item", "item_name"):
            return False
        cells = list(chain(*(column.filled for column in sold)))
        words = {names.fold(self.header[c.position]) for c in sold} - evidence.FLAGS - set(cells)
        # Baskets of numbers also look like counts, but have neither gaps nor zeros.
        has_gaps = evidence.has_gaps(list(map(list, zip(*(c.values for c in sold), strict=True))))
        has_zeros = sum(cell in NO for cell in cells) > len(cells) / 4
        return bool(words) and (has_gaps or has_zeros or all(column.is_flag for column in sold))

    def _listed(self) -> list[Column] | None:
        """Items listed under names such as `Item 1`, within one cell, or from some cell on."""
        given, last = self.options, reach(self.header) - 1
        series = [column for column in self.series if column in self.free and not given.item]
        if series and names.fits(names.plain(series[0]).rstrip("0123456789"), "item"):
            return series
        if names.fits(self.header[last], "items") and self.width > last + 1:
            return self.columns[last:]
        likely = [c for c in self.columns if not given.item or names.find(given.item, [c])]
        likely = (named := names.candidates(likely, "items", "item", "item_name")) or likely
        lists = {column: mark for column in likely if (mark := self._separator(column, likely))}
        if lists and self.width <= len(self.header):
            if len(lists) > 1:
                raise Doubt("Several columns hold lists.", *({"item": name} for name in lists))
            [self.separator] = lists.values()
            return list(lists)
        free = [column for column in self.free if not names.fits(column, *names.OF_BASKET)]
        free = series if series and not named else free
        if not given.layout and (given.item or any(map(names.fits, free))):
            return None
        items = list(dropwhile(self._describes, free))
        return items if given.layout or self._are_baskets(items) else None

    def _separator(self, column: Column, likely: list[Column]) -> str | None:
        """What separates the items in a column's cells, if they hold several."""
        cells = column.filled
        if mark := self.options.item_separator:
            return mark if len(likely) == 1 or mark in "".join(cells) else None
        if column.fullness <= 0.5:
            return None
        if any(evidence.item_of(cell) != cell for cell in cells):
            return ";"
        marks = ",;|" + (" " if all(re.fullmatch(r"[\d ]+", cell) for cell in cells) else "")
        mark = max(marks, key=lambda mark: sum(mark in cell for cell in cells))
        several = sum(mark in cell for cell in cells) / len(cells)
        # Where a basket has several rows, a comma is more often part of a name.
        is_row_each = self.options.layout or not self.key.recurs or self.key.is_date
        wanders = evidence.wandering([x.split(mark) for x in cells]) > (0.2 if is_row_each else 0.5)
        is_list = wanders and several > 0.2 and not column.is_number
        is_row_each = is_row_each or all(map(evidence.COUNT.match, cells))
        is_named = is_row_each and several and names.fits(column, "items")
        return mark if is_list or is_named or all(map(BRACKETED.fullmatch, cells)) else None

    def _describes(self, column: Column) -> bool:
        """Whether a leading column is the row's date, id or number of items, and so not an item."""
        values, rest = column.values, [filled(row[column.position + 1 :]) for row in self.rows]
        if column.is_date or values == [str(len(items)) for items in rest]:
            return True
        later = Column("", set(chain(*rest)))
        if self.options.basket or not later.values or not column.is_code:
            return False
        is_apart = later.counts.keys().isdisjoint(values)
        if not later.is_code or column.recurs:
            return not later.is_code and is_apart
        # Ids that look like the items stand out by their order, or by never repeating as items do.
        is_ordered = values == sorted(values, key=lambda value: (len(value), value))
        is_certain = len(values) > (4 if is_ordered else max(20, len(later.values) / 2))
        if not is_certain and (is_ordered or is_apart):
            readings = ({"layout": "baskets", "basket": [key]} for key in ("row", column))
            raise Doubt(f"{column!r} could hold ids or items.", *readings)
        return is_certain

    def _are_baskets(self, items: list[Column]) -> bool:
        kept = {column.position: column for column in set(self.columns) - set(items)}
        rows = [[cell for at, cell in enumerate(row) if at not in kept] for row in self.rows]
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
        if any(key.is_id and key.groups for key in (self.columns[0], *kept.values())):
            return wanders and len(lengths) > 1
        return wanders or (len(lengths - {0}) > 2 and (bool(self.series) or not any(self.header)))


def _has_marks(column: Column) -> bool:
    """Whether a column could be one item's: yes and no, or counts of which some are nothing."""
    if column.is_flag:
        # Over yes and no, `dates` is an item too.
        return column.position > 0 or not names.fits(column, *names.OF_BASKET)
    others = [value for value in column.filled if value.lower() not in evidence.FLAGS]
    counts = [value for value in others if NUMBER.fullmatch(value)]
    # A few stray words are mistakes to report, not a reason to lose the item.
    if names.fits(column) or len(others) - len(counts) > len(column.filled) / 4:
        return False
    is_index = not column.recurs and all(map(str.isdigit, column.values))
    # The hour of the day is a count too, but seldom nothing.
    nothing = sum(value.lower() in NO for value in column.values)
    return not counts or (nothing > (len(counts) / 4 if len({*counts}) > 5 else 0) and not is_index)


def _series(header: list[str]) -> list[int]:
    """Columns such as `Item 1,Item 2` or `0,1,2`: a series of items, or else the longest."""
    series: dict[str, list[int]] = {}
    for index, name in enumerate(header):
        if match := re.fullmatch(r"(\D*)(\d{1,6})", names.plain(name)):
            members = series.setdefault(match[1], [])
            members += [index] if int(match[2]) - len(members) in (0, 1) else []
    found = [(names.fits(stem, "item"), len(s), s) for stem, s in series.items() if len(s) > 1]
    return max(found)[2] if found else []
