"""Column names: the usual ones, and the ones a flag refers to."""

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files

from basketry.reading import one_spelling

OF_BASKET = ("basket", "id", "customer", "ordered_at", "store")
MEASURES = ("quantity", "amount", "price")
SHOPIFY = {"Name", "Lineitem name"}  # `Name` is the order's.
_TABLE = tomllib.loads(files(__package__).joinpath("names.toml").read_text("utf-8"))
_USUAL = {
    role: [re.compile(pattern.format(**_TABLE["words"]), re.VERBOSE) for pattern in kinds.values()]
    for role, kinds in _TABLE["roles"].items()
}
_SQL_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"[^"]*"|`((?:``|[^`])+)`|(\w+)\b(?!\s*\()""")


def fold(name: str) -> str:
    return " ".join(one_spelling(name).casefold().split())


def plain(name: str) -> str:
    """`Unit Price (EUR)` as `unitprice`, and `Order #` as `orderno`."""
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", fold(name).replace("#", "no").replace("(s)", "s"))


def candidates[Name: str](names: Iterable[Name], *roles: str) -> list[Name]:
    """The names that fit a role best, from the first role that any fits."""
    patterns = (pattern for role in roles or _USUAL for pattern in _USUAL[role])
    plains = {name: plain(name) for name in names}
    tiers = ([name for name in plains if usual.fullmatch(plains[name])] for usual in patterns)
    return next(filter(None, tiers), [])


def fits(name: str, *roles: str) -> bool:
    """Whether the name is usual for one of the roles; with none given, for any role."""
    return bool(candidates([name], *roles))


def unique(header: Iterable[str]) -> list[str]:
    """A name for each column, numbered where it is taken. Flags ignore letter case."""
    names: dict[str, str] = {}
    for position, cell in enumerate(header, start=1):
        name = stem = " ".join(cell.split()) or f"column_{position}"
        number = 1
        while fold(name) in names:
            name = f"{stem}_{(number := number + 1)}"
        names[fold(name)] = name
    return list(names.values())


def find[Name: str](text: str, names: Iterable[Name]) -> Name | None:
    """The column that a flag's value names, in any letter case."""
    return next((name for name in names if fold(name) in (fold(text), fold(text.strip("`")))), None)


def mentioned[Name: str](texts: list[str], names: list[Name]) -> set[Name]:
    """The columns that flags' values name, or use as Spark SQL."""
    tokens = _SQL_TOKEN.findall(" , ".join(text for text in texts if not find(text, names)))
    words = [*texts, *(quoted.replace("``", "`") or bare for quoted, bare in tokens)]
    return {name for word in words if (name := find(word, names))}
