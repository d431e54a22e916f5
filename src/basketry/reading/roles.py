"""Chooses the columns beside the ids: the one a flag names, or else the one usually meant."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from statistics import mode

from basketry.reading import names
from basketry.reading.evidence import CODE, DATE, are_flags, distinct, filled, mostly
from basketry.reading.ids import Sample
from basketry.reading.interface import ReadOptions, listing
from basketry.reading.staging import Lines

OPTIONAL = ("item_name", "quantity", "amount", "ordered_at", "customer", "segment_by")
QUANTITY = re.compile(r"\W*\d[\d., ]*\W*")
GUEST = re.compile(r"(0+|-1)(\.0)?|guest|anonymous|unknown|walk.?in( customer)?", re.IGNORECASE)


@dataclass
class Roles:
    """Each is a column, or the expression that a flag gave."""

    basket: list[str]
    single: dict[str, str]
    """By option name. `price` stands in for an amount; `store` and `day` check the baskets."""
    guest: str | None
    """The customer id that stands for nobody."""


def choose_roles(
    basket: list[str],
    item: str,
    sample: Sample,
    usable: list[str],
    options: ReadOptions,
    choices: list[str],
) -> Roles:
    """Only the `usable` columns are guessed."""
    single = {"item": item}
    for role in OPTIONAL:
        text = getattr(options, role)
        if text and (name := names.find(text, sample) or (text.lower() != "none" and text)):
            single[role] = name
    free = [name for name in usable if name not in single.values() and filled(sample[name])]

    def guess(role: str, found: list[str]) -> None:
        if found and role not in single and not getattr(options, role, None):
            single[role] = found[0]

    for role in ("quantity", "ordered_at", "store"):
        guess(role, names.candidates(role, free))
    # `Member` may only say yes or no.
    people = [name for name in free if not are_flags(sample[name]) or "0" in sample[name]]
    guess("customer", names.candidates("customer", people))
    dates = [name for name in free if mostly(DATE, sample[name])]
    guess("ordered_at", [name for name in dates if len(dates) == 1 and name not in basket])
    guess("day", [name for name in dates if name == single.get("ordered_at")])
    # `Item` may already hold names.
    is_named_a_code = names.fits(item, "item") and not names.fits(item, "item_name")
    if item in sample and (is_named_a_code or mostly(CODE, sample[item])):
        labels = names.candidates("item_name", free) or names.candidates("name", free)
        guess("item_name", [n for n in labels if n not in basket and _names(n, item, sample)])
    if not options.amount:
        for name in [name for name in free if names.fits(name, "amount")]:
            if _is_basket_total(sample[name], [sample[key] for key in basket if key in sample]):
                choices.append(f"Not used: {name!r} looks like the whole basket's total (--amount)")
                free.remove(name)
        guess("amount", names.candidates("amount", free))
        # In Amazon's reports, `item-price` is already multiplied by the quantity.
        is_amazon = names.find("purchase-date", sample)
        guess("amount", [name for name in free if is_amazon and names.plain(name) == "itemprice"])
        if "amount" not in single and ("quantity" in single or not options.quantity):
            guess("price", names.candidates("price", free))
    customers = filled(sample.get(single.get("customer", ""), []))
    guest = mode(customers) if customers and GUEST.fullmatch(mode(customers)) else None
    if guest:
        choices.append(f"Customer {guest!r} is taken for a guest, and left blank (--customer)")
    return Roles(basket, single, guest)


def _names(name: str, item: str, sample: Sample) -> bool:
    """A bare `Name` may be the customer's, and then it does not follow the item."""
    follows = distinct(sample[item], sample[name]) <= 1.2 * distinct(sample[item])
    return follows or names.fits(name, "item_name") or len(set(sample[item])) < 3


def _is_basket_total(values: list[str], basket: list[list[str]]) -> bool:
    """Whether a column has one value per basket, in the baskets that have several lines."""
    by_basket = defaultdict(list)
    for value, *key in zip(values, *basket, strict=True):
        by_basket[tuple(key)].append(value)
    several = [lines for lines in by_basket.values() if len(lines) > 1]
    varies = len({value for lines in several for value in lines}) > 1
    return varies and all(len(set(lines) - {""}) <= 1 for lines in several)


def fill_baskets(lines: Lines, basket: list[str], sample: Sample, choices: list[str]) -> Lines:
    """Shopify writes an order's customer, status and address on its first line only."""
    if lines.kind != "lines" or not set(basket) <= sample.keys():
        return lines
    keys = list(zip(*(sample[name] for name in basket), strict=True))
    later = [index for index in range(1, len(keys)) if keys[index] == keys[index - 1]]
    first = {index - 1 for index in later}.difference(later)
    sparse = [
        name
        for name, values in sample.items()
        if sum(bool(values[index]) for index in first) > len(first) / 2
        and not any(values[index] for index in later)
        # A total must not count once for each line.
        and (names.fits(name, "customer") or not mostly(QUANTITY, values))
        and not names.fits(name, "item", "item_name")
    ]
    if not sparse:
        return lines
    choices.append(f"Taken from each basket's first line: {listing(sparse, limit=5)}")
    over = f"over (partition by {', '.join(map(lines.value, basket))})"
    values = [f"ifnull({c}, any_value({c}) {over}) as {c}" for c in map(lines.value, sparse)]
    query = f"select * replace ({', '.join(values)}) from ({lines.query}) order by row"
    return replace(lines, query=query)
