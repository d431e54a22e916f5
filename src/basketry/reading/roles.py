"""Chooses the columns beside the ids: the one a flag names, or else the one usually meant."""

from collections import defaultdict
from dataclasses import dataclass

from basketry.reading import names
from basketry.reading.evidence import CODE, DATE, distinct, filled, mostly
from basketry.reading.ids import Sample
from basketry.reading.interface import ReadOptions

OPTIONAL = ("item_name", "quantity", "amount", "ordered_at", "customer", "segment_by")


@dataclass
class Roles:
    """Each is a column, or the expression that a flag gave."""

    basket: list[str]
    single: dict[str, str]
    """By option name. `price` stands in for a missing amount, and `store` checks the baskets."""


def choose_roles(
    basket: list[str], item: str, sample: Sample, options: ReadOptions, choices: list[str]
) -> Roles:
    """`sample` holds only the columns that may be guessed."""
    single = {"item": item}
    for role in OPTIONAL:
        text = getattr(options, role)
        if text and (name := names.find(text, sample) or (text.lower() != "none" and text)):
            single[role] = name
    free = [name for name in sample if name not in single.values() and filled(sample[name])]

    def guess(role: str, found: list[str]) -> None:
        if found and role not in single and not getattr(options, role, None):
            single[role] = found[0]

    for role in ("quantity", "ordered_at", "customer", "store"):
        guess(role, names.candidates(role, free))
    dates = [name for name in free if mostly(DATE, sample[name])]
    guess("ordered_at", [name for name in dates if len(dates) == 1 and name not in basket])
    # `Item` may already hold names.
    if item in sample and (not names.fits(item, "item_name") or mostly(CODE, sample[item])):
        if names.fits(item, "item") or mostly(CODE, sample[item]):
            plain = [name for name in free if names.plain(name) in ("name", "title")]
            labels = names.candidates("item_name", free) or plain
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
    return Roles(basket, single)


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
