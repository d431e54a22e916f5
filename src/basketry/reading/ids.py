"""Chooses the basket and item columns by their values, with their names as a hint."""

import re
from itertools import groupby

from basketry.reading import names
from basketry.reading.evidence import CODE, DATE, NUMBER, determines, distinct, filled, mostly
from basketry.reading.evidence import groups_neighbours as groups
from basketry.reading.interface import Doubt, ReadOptions, listing
from basketry.reading.staging import Lines

Sample = dict[str, list[str]]
"""The first values of each column."""

MEASURE = re.compile(r"[-$€£ ]*\d+[.,]\d+[ €]*|\d+:\d\d(:\d\d)?")
NOT_AN_ID = ("quantity", "amount", "price", "ordered_at", "store")


def choose_ids(lines: Lines, sample: Sample, options: ReadOptions) -> tuple[list[str], str]:
    """Each is a column, or the expression that a flag gave."""
    given = [names.find(text, sample) or text for text in options.basket]
    if lines.kind != "lines":
        return given or _row_ids(lines, sample), list(sample)[-1]
    item = options.item and (names.find(options.item, sample) or options.item)
    # A column that is mostly empty is no id, whatever its name.
    free = {
        name: values
        for name, values in sample.items()
        if len(filled(values)) > len(values) / 2 and name not in (*given, item, lines.file)
    }
    readings = [
        (basket, found)
        for basket in ([given] if given else _named_baskets(free) or _likely_baskets(free))
        for found in ([item] if item else _items(basket, free, sample))
    ]
    if len(readings) == 1:
        return readings[0]
    advice = "" if readings else "\nPass --basket and --item, or --layout baskets if a row is one."
    raise Doubt(
        f"Cannot tell which columns are the basket and the item among {listing(sample)}.{advice}",
        ({"basket": basket, "item": found} for basket, found in readings[:6]),
    )


def _row_ids(lines: Lines, sample: Sample) -> list[str]:
    """Where a row is a whole basket: an id that the file gives, or else the row's number."""
    *described, row, _ = sample
    by_number = [*filled([lines.file or ""]), row]
    unnamed = [name for name in described if re.fullmatch(r"column_\d+", name)]
    named = names.candidates("basket", described) or names.candidates("id", described)
    for name in named or unnamed:
        rows = [list(pairs) for _, pairs in groupby(zip(sample[row], sample[name], strict=True))]
        ids = [pairs[0][1] for pairs in rows]
        is_count = len(rows) > 2 and all(pairs[0][1] == str(len(pairs)) for pairs in rows[:-1])
        if is_count or len(filled(ids)) < len(ids) or mostly(DATE, ids):
            continue
        if distinct(ids) == len(ids):
            return by_number if name in unnamed or lines.file else [name]
        if groups(ids) and name not in unnamed:
            return [name]
        readings = ({"basket": list(basket)} for basket in (by_number, [name]))
        raise Doubt(f"Each row looks like a basket, but {name!r} repeats.", readings)
    return by_number


def _named_baskets(free: Sample) -> list[list[str]]:
    named = [name for name in free if names.fits(name, "basket")]
    if names.find("Lineitem name", free) and (name := names.find("Name", free)):
        return [[name]]  # Shopify's name for the order
    repeating = [name for name in free if _recur(free[name])]
    found = names.candidates("basket", _fullest([n for n in named if n in repeating], free))
    visit = [*names.candidates("customer", free)[:1], *names.candidates("ordered_at", free)[:1]]
    if not found and len(visit) == 2 and not names.candidates("id", repeating):
        # An id that differs on every line numbers the lines, if the same visit has several.
        is_visit = distinct(*(free[name] for name in visit)) < 0.8 * len(free[visit[0]])
        if is_visit or not named:
            others = [b for b in _likely_baskets(free) if groups(free[b[0]]) and b[0] != visit[0]]
            is_finer = [b for b in others if determines(free[b[0]], free[visit[0]])]
            return is_finer or [visit]
    found = found or names.candidates("basket", named) or names.candidates("id", repeating)
    return [[name] for name in _unlike(found, free)]


def _likely_baskets(free: Sample) -> list[list[str]]:
    """With no name to go by: the finest column that groups neighbouring lines, or a code."""
    columns = _possible_ids(free, "item", "item_name")
    codes = [name for name in columns if mostly(CODE, free[name])]
    # In a wider table, words that stand together are more often a note or a category.
    grouping = [name for name in (codes if len(free) > 2 else columns) if groups(free[name])]
    # Words that stand together beside scattered codes may be items, in a file sorted by item.
    found = [name for name in grouping if name in codes] or grouping + codes
    if grouping:
        found.sort(key=lambda name: -distinct(free[name]))
        coarser = [name for name in grouping if _within(found[0], name, free)]
        found = found[:1] + [name for name in found[1:] if name not in coarser]
    elif len(free) > 2:
        # A scattered code may as well be a customer's, whose baskets are the visits.
        dates = [name for name in free if mostly(DATE, free[name])][:1]
        return [[name, *dates] for name in found] + [[name] for name in found if dates]
    return [[name] for name in found]


def _within(finer: str, coarser: str, free: Sample) -> bool:
    return determines(free[finer], free[coarser])


def _possible_ids(free: Sample, *other_roles: str) -> list[str]:
    return [
        name
        for name, values in free.items()
        if not names.fits(name, *NOT_AN_ID, *other_roles)
        and (len(free) == 2 or not (mostly(DATE, values) or mostly(MEASURE, values)))
        and distinct(values) > 1
        and len(filled(values)) > 0.8 * len(values)
        and _recur(values)
    ]


def _items(basket: list[str], free: Sample, sample: Sample) -> list[str]:
    free = {name: values for name, values in free.items() if name not in basket}
    keys = list(map(str, zip(*(sample[name] for name in basket if name in sample), strict=True)))
    places = [str(place) for _, run in groupby(keys) for place, _ in enumerate(run, start=1)]
    named = _fullest([name for name in free if names.fits(name, "item", "item_name")], free)
    # `Item #` may number the lines of an order, and `item_id` those of the whole file.
    recurring = [n for n in named if free[n] != places and _recur(free[n])]
    for columns in (recurring, named):
        if found := names.candidates("item", columns) or names.candidates("item_name", columns):
            return _unlike(found, free)
    if len(free) == 1 or not keys:
        return [name for name in free if not mostly(MEASURE, free[name]) and _recur(free[name])]
    # An item seldom comes twice in a basket. A name is a better sign of one than a number.
    varied = [n for n in _possible_ids(free, "basket", "customer") if free[n] != places]
    most = max((distinct(keys, free[name]) for name in varied), default=0)
    least = max(0.9 * most, len(keys) / 2)
    varied = [name for name in varied if distinct(keys, free[name]) >= least]
    varied.sort(key=lambda name: (-distinct(free[name]), mostly(CODE, free[name])))
    words = [name for name in varied if not mostly(NUMBER, free[name])]
    if not words:
        return varied
    rivals = [n for n in varied if n in words or _within(n, words[0], free)]
    return [words[0], *(name for name in rivals if not _within(words[0], name, free))]


def _recur(values: list[str]) -> bool:
    return distinct(filled(values)) < len(filled(values))


def _fullest(columns: list[str], free: Sample) -> list[str]:
    most = max((len(filled(free[name])) for name in columns), default=0)
    return [name for name in columns if len(filled(free[name])) >= 0.98 * most]


def _unlike(columns: list[str], free: Sample) -> list[str]:
    """The first column, and those that group the lines in another way."""
    alike = [n for n in columns if _within(n, columns[0], free) and _within(columns[0], n, free)]
    return columns[:1] + [name for name in columns if name not in alike]
