"""Chooses each role's column: the one a flag names, or else by values, with names as a hint."""

import re
from collections import Counter
from itertools import groupby

from basketry.reading import names
from basketry.reading.evidence import CODE, DATE, NUMBER, are_flags, distinct, filled, mostly, recur
from basketry.reading.evidence import groups_neighbours as groups
from basketry.reading.interface import Doubt, ReadOptions, listing
from basketry.reading.staging import Lines, Sample

MEASURE = re.compile(r"[-$€£ ]*\d+[.,]\d+[ €]*|\d+:\d\d(:\d\d)?")


def choose_ids(lines: Lines, options: ReadOptions) -> tuple[list[str], str]:
    """The basket and the item. Each is a column, or the expression that a flag gave."""
    given = [lines.resolve(text) for text in options.basket]
    if lines.kind != "lines":
        return given or _row_ids(lines), list(lines.sample)[-1]
    item = options.item and lines.resolve(options.item)
    # A column that is mostly empty is no id, whatever its name.
    full = {n: v for n, v in lines.sample.items() if len(filled(v)) > len(v) / 2}
    free = {name: values for name, values in full.items() if name not in (item, lines.file)}
    baskets = [given] if given else _baskets(free)
    readings = [(b, found) for b in baskets for found in ([item] if item else _items(b, free))]
    if len(readings) == 1:
        return readings[0]
    advice = "" if readings else "\nPass --basket and --item, or --layout baskets if a row is one."
    message = f"Cannot tell which columns are the basket and the item among {listing(lines.types)}."
    raise Doubt(message + advice, ({"basket": b, "item": found} for b, found in readings[:6]))


def _row_ids(lines: Lines) -> list[str]:
    """Where a row is a whole basket: an id that the file gives, or else the row's number."""
    *described, row, _ = lines.sample
    by_number, sizes = [lines.file, row] if lines.file else [row], Counter(lines.sample[row])
    unnamed = [name for name in described if re.fullmatch(r"column_\d+", name)]
    for name in names.candidates(described, "basket", "id") or unnamed:
        ids = list(dict(zip(lines.sample[row], lines.sample[name], strict=True)).values())
        is_count = len(ids) > 2 and ids[:-1] == list(map(str, sizes.values()))[:-1]
        if not (is_count or filled(ids) != ids or mostly(DATE, ids)):
            if recur(ids) and (name in unnamed or not groups(ids)):
                readings = ({"basket": basket} for basket in (by_number, [name]))
                raise Doubt(f"Each row looks like a basket, but {name!r} repeats.", readings)
            return by_number if name in unnamed else [name]
    return by_number


def _baskets(free: Sample) -> list[list[str]]:
    named = ["Name"] if free.keys() >= names.SHOPIFY else _best_named(free, "basket")
    if not any(recur(free[name]) for name in named):
        named = [name for name in names.candidates(free, "id") if recur(free[name])] or named
    # With no name to go by: the finest column that groups neighbouring lines, or a code.
    columns = _possible_ids(free, "item", "item_name")
    codes = [name for name in columns if mostly(CODE, free[name])]
    grouping = _rivals([name for name in codes if groups(free[name])], free)
    visit = [*names.candidates(free, "customer")[:1], *names.candidates(free, "ordered_at")[:1]]
    if len(visit) == 2 and not named:
        return [[n] for n in grouping if n != visit[0] and _within(n, visit[0], free)] or [visit]
    # Words that stand together beside scattered codes may be items, in a file sorted by item.
    words = [name for name in columns if len(free) == 2 and groups(free[name])]
    return [[name] for name in named or grouping or words + codes]


def _items(basket: list[str], table: Sample) -> list[str]:
    keys = list(map(str, zip(*(table[name] for name in basket if name in table), strict=True)))
    # `Item #` may number the lines of an order.
    places = [str(place) for _, run in groupby(keys) for place, _ in enumerate(run, start=1)]
    free = {name: values for name, values in table.items() if name not in basket}
    free = {name: values for name, values in free.items() if values != places} or free
    if named := _best_named(free, "item", "item_name"):
        return named
    if len(free) == 1 or not keys:
        return [name for name in free if not mostly(MEASURE, free[name]) and recur(free[name])]
    # An item seldom comes twice in a basket. A word is a better sign of one than a number.
    pairs = {name: distinct(keys, free[name]) for name in _possible_ids(free, "basket", "customer")}
    varied = [n for n in pairs if pairs[n] >= max(0.9 * max(pairs.values()), len(keys) / 2)]
    words = [name for name in varied if not mostly(NUMBER, free[name])]
    finer = [name for name in varied if words and _within(name, words[0], free)]
    return _rivals(list(dict.fromkeys(words + finer)), free) or varied


def _best_named(free: Sample, *roles: str) -> list[str]:
    """Of the columns with a usual name, those that are fullest and whose values recur."""
    named = [name for name in free if names.fits(name, *roles)]
    counts = {n: len(filled(free[n])) for n in [n for n in named if recur(free[n])] or named}
    fullest = [name for name in counts if counts[name] >= 0.98 * max(counts.values())]
    return _rivals(names.candidates(fullest, *roles), free)


def _possible_ids(free: Sample, *other_roles: str) -> list[str]:
    """The most varied first, and a word before a code."""
    found = []
    for name, values in free.items():
        is_other = names.fits(name, *names.MEASURES, "ordered_at", "store", *other_roles)
        is_other |= len(free) > 2 and (mostly(DATE, values) or mostly(MEASURE, values))
        is_full = len(filled(values)) > 0.8 * len(values)
        if is_full and recur(values) and distinct(values) > 1 and not is_other:
            found.append(name)
    return sorted(found, key=lambda name: (-distinct(free[name]), mostly(CODE, free[name])))


def _within(finer: str, coarser: str, free: Sample) -> bool:
    return distinct(free[finer], free[coarser]) <= 1.02 * distinct(free[finer])


def _rivals(columns: list[str], free: Sample) -> list[str]:
    """The first column, and those that tell lines apart where it does not."""
    return columns[:1] + [name for name in columns if not _within(columns[0], name, free)]


def guess_roles(lines: Lines, basket: list[str], item: str, said: list[str]) -> dict[str, str]:
    """The likely column for each role beside the ids."""
    sample = lines.sample
    free = [name for name in sample if filled(sample[name]) and name not in (item, *lines.aside)]
    keys = [sample[name] for name in basket if name in sample]
    totals = [name for name in free if names.fits(name, "amount") and _is_total(sample[name], keys)]
    said += [f"Not used: {n!r} looks like the whole basket's total (--amount)" for n in totals]
    # In Amazon's reports, `item-price` is already multiplied by the quantity.
    amazons = [name for name in free if name == "item-price" and "purchase-date" in sample]
    dates = [name for name in free if mostly(DATE, sample[name]) and name not in basket]
    # `Member` may only say yes or no, `Item` may hold names, and a bare `Name` may be a person's.
    people = [name for name in free if not are_flags(sample[name]) or "0" in sample[name]]
    is_code = names.fits(item, "item") and not names.fits(item, "item_name")
    is_code = item in sample and (is_code or mostly(CODE, sample[item]))
    labels = [name for name in free if is_code and name not in basket]
    labels = [n for n in labels if names.fits(n, "item_name") or _within(item, n, sample)]
    found = {role: names.candidates(free, role) for role in ("quantity", "price", "store")}
    found["item_name"] = names.candidates(labels, "item_name", "name")
    found["amount"] = names.candidates([n for n in free if n not in totals], "amount") or amazons
    found["ordered_at"] = names.candidates(free, "ordered_at") or (dates if len(dates) == 1 else [])
    found["customer"] = names.candidates(people, "customer")
    return {role: columns[0] for role, columns in found.items() if columns}


def _is_total(values: list[str], keys: list[list[str]]) -> bool:
    """Whether a column has one value per basket, in the baskets that have several lines."""
    by_basket: dict[tuple[str, ...], list[str]] = {}
    for value, *key in zip(values, *keys, strict=True):
        by_basket.setdefault(tuple(key), []).append(value)
    several = [set(lines) for lines in by_basket.values() if len(lines) > 1]
    return len(set().union(*several)) > 1 and all(len(found - {""}) <= 1 for found in several)
