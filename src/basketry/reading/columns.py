"""Chooses each role's column: the one a flag names, or else by values, with names as a hint."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, permutations

from basketry.reading import Doubt, ReadOptions, listing, names
from basketry.reading.evidence import Column
from basketry.reading.staging import Lines


def choose_ids(lines: Lines, options: ReadOptions) -> tuple[Sequence[str], str]:
    """The basket and the item. Each is a column, or the expression that a flag gave."""
    given = [names.find(text, lines.columns) or text for text in options.basket]
    if lines.kind != "lines":
        return given or _row_ids(lines), lines.columns[-1]
    item = options.item and (names.find(options.item, lines.columns) or options.item)
    # A column that is mostly empty is no id, whatever its name.
    free = [c for c in lines.columns if c.fullness > 0.5 and c not in (item, lines.file)]
    baskets: Sequence[Sequence[str]] = [given] if given else _baskets(free)
    readings = [(b, found) for b in baskets for found in ([item] if item else _items(b, free))]
    if len(readings) == 1:
        return readings[0]
    if not (readings or given or item) and len(ids := _possible_ids(free)) == 2:
        readings = [([basket], found) for basket, found in permutations(reversed(ids))]
    advice = "" if readings else "\nPass --basket and --item, or --layout baskets if a row is one."
    message = f"Cannot tell the basket and the item among the columns {listing(lines.columns)}."
    raise Doubt(message + advice, *({"basket": b, "item": found} for b, found in readings[:6]))


def _row_ids(lines: Lines) -> list[Column]:
    """Where a row is a whole basket: an id that the file gives, or else the row's number."""
    *described, row, item = lines.columns
    by_number, files = ([described[0], row], described[0].values) if lines.file else ([row], [])
    # Ids may come again in a later file, if the exports overlap.
    rows = row.values[: files.count(files[0])] if files else row.values
    sizes = Counter(rows)
    unnamed = [column for column in described if not column.is_named]
    for name in names.candidates(described, "basket", "id") or unnamed:
        # A refund has its order's id, and no items.
        firsts = {
            at: id_ for at, id_, sold in zip(rows, name.values, item.values, strict=False) if sold
        }
        ids = Column(name, firsts.values())
        is_count = len(sizes) > 2 and ids.values[:-1] == [str(sizes[at]) for at in firsts][:-1]
        if ids.fullness == 1 and not is_count and not ids.is_date:
            if ids.recurs and not (ids.is_named and ids.groups):
                readings = ({"basket": basket} for basket in (by_number, [name]))
                raise Doubt(f"Each row looks like a basket, but {name!r} repeats.", *readings)
            return [name] if name.is_named else by_number
    return by_number


def _baskets(free: list[Column]) -> list[list[Column]]:
    named = [c for c in free if c == "Name" and {*free} >= names.SHOPIFY]
    named = named or _best_named(free, "basket")
    if not any(column.recurs for column in named):
        named = [column for column in names.candidates(free, "id") if column.recurs] or named
    # With no name to go by: the finest column that groups neighbouring lines, or a code.
    columns = _possible_ids(free, "item", "item_name")
    codes = [column for column in columns if column.is_code]
    grouping = _rivals([column for column in codes if column.groups])
    visit = [*names.candidates(free, "customer")[:1], *names.candidates(free, "ordered_at")[:1]]
    if len(visit) == 2 and not named:
        return [[c] for c in grouping if c != visit[0] and c.is_within(visit[0])] or [visit]
    # Words that stand together beside scattered codes may be items, in a file sorted by item.
    words = [column for column in columns if len(free) == 2 and column.groups]
    return [[column] for column in named or grouping or words + codes]


def _items(basket: Sequence[str], columns: list[Column]) -> list[Column]:
    keys = list(zip(*(column.values for column in columns if column in basket), strict=True))
    # `Item #` may number the lines of an order.
    places = [str(place) for _, run in groupby(keys) for place, _ in enumerate(run, start=1)]
    free = [column for column in columns if column not in basket]
    free = [column for column in free if column.values != places] or free
    if named := _best_named(free, "item", "item_name"):
        return named
    if len(free) == 1 or not keys:
        return [column for column in free if column.recurs and not column.is_measure]
    # An item seldom comes twice in a basket. A word is a better sign of one than a number.
    possible = _possible_ids(free, "basket", "customer")
    pairs = {column: len(set(zip(keys, column.values, strict=True))) for column in possible}
    varied = [c for c in pairs if pairs[c] >= max(0.9 * max(pairs.values()), len(keys) / 2)]
    words = [column for column in varied if not column.is_number]
    finer = [c for c in varied if words and c not in words and c.is_within(words[0])]
    return _rivals(words + finer) or varied


def _best_named(free: list[Column], *roles: str) -> list[Column]:
    """Of the columns with a usual name, those that are fullest and whose values recur."""
    named = [column for column in free if names.fits(column, *roles)]
    named = [column for column in named if column.recurs] or named
    fullest = [c for c in named if c.fullness >= 0.98 * max(other.fullness for other in named)]
    return _rivals(names.candidates(fullest, *roles))


def _possible_ids(free: list[Column], *other_roles: str) -> list[Column]:
    """The most varied first, and a word before a code."""
    others = (*names.MEASURES, "ordered_at", "store", *other_roles)
    found = [c for c in free if c.fullness > 0.8 and c.recurs and len(c.counts) > 1]
    found = [column for column in found if not names.fits(column, *others)]
    found = [c for c in found if len(free) < 3 or not (c.is_date or c.is_measure)]
    return sorted(found, key=lambda column: (-len(column.counts), column.is_code))


def _rivals(columns: list[Column]) -> list[Column]:
    """The first column, and those that tell lines apart where it does not."""
    return columns[:1] + [column for column in columns if not columns[0].is_within(column)]


def guess_roles(lines: Lines, basket: Sequence[str], item: str, said: list[str]) -> dict[str, str]:
    """The likely column for each role beside the ids."""
    free = [c for c in lines.columns if c.filled and c not in (item, *lines.aside)]
    keys = list(zip(*(column.values for column in lines.columns if column in basket), strict=True))
    totals = [c for c in free if names.fits(c, "amount") and _is_total(c, keys)]
    said += [f"Not used: {c!r} looks like the whole basket's total (--amount)" for c in totals]
    others = [column for column in free if column not in basket]
    dates = [column for column in others if column.is_date]
    # `Member` may only say yes or no, `Item` may hold names, and a bare `Name` may be a person's.
    people = [column for column in free if not column.is_flag or "0" in column.counts]
    found = {role: names.candidates(free, role) for role in ("quantity", "price", "store")}
    is_code = names.fits(item, "item") and not names.fits(item, "item_name")
    if isinstance(item, Column) and (is_code or item.is_code):
        labels = [c for c in others if names.fits(c, "item_name") or item.is_within(c)]
        found["item_name"] = names.candidates(labels, "item_name", "name")
    # A price may be for the whole quantity, as it always is in Amazon's reports.
    whole = [c for c in free if c == "item-price" and "purchase-date" in free]
    whole += [c for c in found["price"][:1] if _is_multiplied(c, found["quantity"], item)]
    found["amount"] = names.candidates([c for c in free if c not in totals], "amount") or whole
    found["ordered_at"] = names.candidates(free, "ordered_at") or (dates if len(dates) == 1 else [])
    found["customer"] = names.candidates(people, "customer")
    return {role: columns[0] for role, columns in found.items() if columns}


def _is_total(column: Column, keys: list[tuple[str, ...]]) -> bool:
    """Whether a column has one value per basket, in the baskets that have several lines."""
    sizes = Counter(keys)
    pairs = {pair for pair in zip(keys, column.values, strict=False) if sizes[pair[0]] > 1}
    filled = [key for key, value in pairs if value]
    return len({value for _, value in pairs}) > 1 and len(set(filled)) == len(filled)


def _is_multiplied(price: Column, quantities: list[Column], item: str) -> bool:
    """Whether several of an item mostly show that many times the price of one."""
    if not quantities or not isinstance(item, Column):
        return False
    digits = [re.sub(r"\D", "", value).strip("0") for value in price.values]
    sales = list(zip(item.values, quantities[0].values, digits, strict=True))
    singles = {name: int(paid) for name, count, paid in sales if count == "1" and paid}
    # Prices are compared by their digits, whatever their notation. Ten of an item tell nothing.
    matches = [
        paid == str(singles[name] * int(count)).strip("0")
        for name, count, paid in sales
        if name in singles and re.fullmatch("[2-9]", count)
    ]
    return sum(matches) > max(2, len(matches) / 4)
