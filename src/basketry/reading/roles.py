"""Chooses the column for each role: the one a flag names, or else the one usually meant."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from basketry.reading import names
from basketry.reading.interface import InputError, ReadOptions, flag, listing

OFF = "none"
_OPERATOR = re.compile(r"[-+*/%|&<>=('`]|\b(case|is|in|div)\s", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    name: str
    is_guess: bool = False


@dataclass(frozen=True)
class Expression:
    sql: str


Choice = Column | Expression


@dataclass
class Roles:
    basket: list[Choice]
    levels: list[Choice]
    single: dict[str, Choice] = field(default_factory=dict)
    """By option name, and `price`: a unit price that stands in for a missing amount."""


def choose_roles(
    sample: dict[str, list[str]], options: ReadOptions, kind: str, choices: list[str]
) -> Roles:
    """`sample` holds the first values of each column."""
    columns = list(sample)
    roles = Roles(
        basket=[_resolve(text, "basket", columns) for text in options.basket],
        levels=[_resolve(text, "level", columns) for text in options.levels],
    )
    for role in ("item", "item_name", "quantity", "amount", "ordered_at", "segment_by"):
        text = getattr(options, role)
        is_off = text and text.lower() == OFF and role != "item" and not names.find(text, columns)
        if text and not is_off and (role != "item" or kind == "lines"):
            roles.single[role] = _resolve(text, role, columns)
    if options.where:
        roles.single["where"] = Expression(options.where)

    if kind == "lines":
        _guess_ids(roles, sample)
        _guess_line_details(roles, sample, options, choices)
    else:
        *described, row, item = columns
        ids = names.candidates("basket", described) or names.candidates("id", described)
        roles.basket = roles.basket or [Column([*ids, row][0], is_guess=True)]
        roles.single["item"] = Column(item)
    if not options.ordered_at:
        _guess(roles, "ordered_at", columns)
    return roles


def _resolve(text: str, role: str, columns: list[str]) -> Choice:
    if name := names.find(text, columns):
        return Column(name)
    if _OPERATOR.search(text) and names.mentioned(text, columns):
        return Expression(text)
    raise InputError(f"{flag(role)} {text!r} is not a column. The columns are {listing(columns)}.")


def _guess_ids(roles: Roles, sample: dict[str, list[str]]) -> None:
    taken = [*roles.basket, roles.single.get("item")]
    free = [name for name in sample if Column(name) not in taken]
    if not roles.basket:
        ids = [name for name in names.candidates("id", free) if _repeats(sample[name])]
        visit = [*names.candidates("customer", free)[:1], *names.candidates("ordered_at", free)[:1]]
        found = _only(names.candidates("basket", free) or ids, "basket", sample)
        roles.basket = [Column(name, True) for name in found or (visit if len(visit) == 2 else [])]
    if "item" not in roles.single:
        fitting = names.candidates("item", free) or names.candidates("item_name", free)
        for name in _only(fitting, "item", sample):
            roles.single["item"] = Column(name, is_guess=True)

    known = {"basket": roles.basket, "item": roles.single.get("item")}
    if missing := [role for role, choice in known.items() if not choice]:
        other = ", or --layout baskets if each row is a basket" if len(missing) == 2 else ""
        raise InputError(
            f"Cannot tell which column is the {' or the '.join(missing)} among "
            f"{listing(list(sample))}.\n"
            f"Pass {' '.join(f'--{role} COLUMN' for role in missing)}{other}."
        )


def _only(fitting: list[str], role: str, sample: dict[str, list[str]]) -> list[str]:
    """The first of the columns that fit, provided that they all group the lines alike."""
    groups = len(set(zip(*(sample[name] for name in fitting), strict=True)))
    if any(len(set(sample[name])) != groups for name in fitting):
        raise InputError(f"Any of {listing(fitting)} could be the {role}. Choose with --{role}.")
    return fitting[:1]


def _guess_line_details(
    roles: Roles, sample: dict[str, list[str]], options: ReadOptions, choices: list[str]
) -> None:
    taken = [*roles.basket, *roles.single.values()]
    free = [
        name for name in sample if Column(name) not in taken and Column(name, True) not in taken
    ]
    item = roles.single["item"]
    if (
        not options.item_name
        and isinstance(item, Column)
        and _is_code(item.name, sample[item.name])
    ):
        _guess(roles, "item_name", free)
    if not options.quantity:
        _guess(roles, "quantity", free)
    if options.amount:
        return
    for name in names.candidates("amount", free):
        if _is_basket_total(sample[name], roles.basket[0], sample):
            choices.append(f"Not used: {name!r} looks like the whole basket's total (--amount)")
            free.remove(name)
    _guess(roles, "amount", free)
    if "amount" not in roles.single:
        _guess(roles, "price", free)


def _guess(roles: Roles, role: str, columns: list[str]) -> None:
    if found := names.candidates(role, columns):
        roles.single[role] = Column(found[0], is_guess=True)


def _repeats(values: list[str]) -> bool:
    return len(set(values)) < len(values)


def _is_code(name: str, values: list[str]) -> bool:
    """Whether an item column wants a name beside it. `Item` may already hold names."""
    if names.candidates("item_name", [name]):
        return all(re.search(r"\d", value) for value in values if value.strip())
    return names.usual_role(name) == "item"


def _is_basket_total(values: list[str], basket: Choice, sample: dict[str, list[str]]) -> bool:
    """Whether a column has one value per basket, in the baskets that have several lines."""
    if not isinstance(basket, Column):
        return False
    by_basket = defaultdict(list)
    for basket_id, value in zip(sample[basket.name], values, strict=True):
        by_basket[basket_id].append(value)
    distinct = [set(lines) - {""} for lines in by_basket.values() if len(lines) > 1]
    return len(set().union(*distinct)) > 1 and all(len(found) <= 1 for found in distinct)
