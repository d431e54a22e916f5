"""Turns files or a table into a Parquet file of order lines. `loader` has the steps in order."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Data = Path | list[Path] | Any  # Files, a Parquet folder, or a pandas, Polars or Arrow table.
LAYOUTS = {"lines": "a line per row", "baskets": "a basket per row", "onehot": "a column per item"}
DECIMALS = {"point": "with a decimal point", "comma": "with a decimal comma"}
DATE_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
ALLOWED = {"layout": LAYOUTS, "decimal": DECIMALS, "date_order": DATE_ORDERS}


class InputError(Exception):
    """The file cannot be read as asked. The message names the cause and the flag to pass."""


class Doubt(InputError):
    """No reading is clearly best. After the message come the options for each likely one."""

    suggestions: Sequence[str] = ()

    def __str__(self) -> str:
        commands = "".join(f"\n  {command}" for command in self.suggestions)
        return f"{self.args[0]}{commands and '\nRun the one that fits:'}{commands}"


@dataclass
class ReadOptions:
    """The reading flags. Whatever is left unset is worked out from the file."""

    basket: list[str] = field(default_factory=list)
    item: str | None = None
    item_name: str | None = None
    quantity: str | None = None
    amount: str | None = None
    ordered_at: str | None = None
    customer: str | None = None
    segment_by: str | None = None
    levels: list[str] = field(default_factory=list)
    where: str | None = None
    products: Data | None = None
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    layout: str | None = None
    header_row: int | None = None
    skip_rows: int | None = None
    item_separator: str | None = None
    decimal: str | None = None
    date_order: str | None = None
    ignore_case: bool = True

    def __post_init__(self) -> None:
        for name, allowed in ALLOWED.items():
            if (value := getattr(self, name)) not in (None, *allowed):
                raise InputError(f"{flag(name)} is {value!r}; use one of {', '.join(allowed)}.")
        if self.item and self.layout == "onehot":
            raise InputError("With --layout onehot the columns are the items. Leave out --item.")
        if min(self.header_row or 0, self.skip_rows or 0) < 0:
            raise InputError("--header-row and --skip-rows cannot be negative.")

    def columns(self) -> list[str]:
        """Every column name or expression that was given."""
        single = [self.item, self.item_name, self.quantity, self.amount, self.ordered_at]
        given = [*self.basket, *single, self.customer, self.segment_by, *self.levels, self.where]
        return [text for text in given if text]


@dataclass
class Loaded:
    settings: dict[str, object]  # dbt vars without their prefix: SQL over the Parquet file.
    choices: list[str]  # What was guessed, converted or left out, a line each.
    baskets: list[list[str]] = field(default_factory=list)  # Three, as their items' labels.
    left_out: dict[str, int] = field(default_factory=dict)  # For the run summary: what, how many.
    segment_name: str | None = None  # The user's own name for the segment column.


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def listing(values: Iterable[str], limit: int = 20) -> str:
    """Text from the file, made short and safe to show in a message."""
    shown = [repr(value[:40]) for value in values]
    more = f" and {len(shown) - limit:,} more" if len(shown) > limit else ""
    return ", ".join(shown[:limit]) + more


def one_spelling(text: str) -> str:
    """What the macro of this name does to the file's text, for text that the user gives."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def parts(data: Data) -> list[Any]:
    return data if isinstance(data, list) else [data]
