"""The options of a run: which are the reader's, and which are the dbt project's settings."""

import dataclasses
import difflib
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypedDict

from basketry.errors import RunError
from basketry.reading import Data, ReadOptions, one_spelling

Ids = str | int | Iterable[str | int]


class Options(TypedDict, total=False):
    """The flags of `basketry run` as keywords. None means the default."""

    basket: str | Iterable[str] | None
    item: str | None
    item_name: str | None
    quantity: str | None
    amount: str | None
    ordered_at: str | None
    customer: str | None
    segment_by: str | None
    level: str | Iterable[str] | None
    where: str | None
    products: Data | None
    recommendable: Data | None

    encoding: str | None
    delimiter: str | None
    sheet: str | None
    layout: str | None
    header_row: int | None
    skip_rows: int | None
    item_separator: str | None
    decimal: str | None
    date_order: str | None

    min_support: float | str | None
    min_count: int | str | None
    max_itemsets: int | str | None
    min_confidence: float | str | None
    min_lift: float | str | None
    max_length: int | str | None
    max_consequent_length: int | str | None
    max_basket_size: int | str | None
    max_candidates: int | str | None
    alpha: float | str | None
    exclude_items: Ids | None
    antecedent_contains: Ids | None
    consequent_in: Ids | None
    period: str | None
    top_n: int | str | None
    ignore_case: bool | None
    evaluate: bool | None


_LISTS = {"basket", "level", "exclude_items", "antecedent_contains", "consequent_in"}
_READING = {field.name for field in dataclasses.fields(ReadOptions)} - {"ignore_case"}


def split(options: Mapping[str, Any]) -> tuple[ReadOptions, dict[str, object]]:
    """The reader's options, and the settings as text: the dbt project validates those."""
    known = list(Options.__annotations__)
    reading: dict[str, Any] = {}
    settings: dict[str, object] = {"ignore_case": "true"}
    for name, value in options.items():
        if name not in known:
            hint = "".join(f" Did you mean {n}?" for n in difflib.get_close_matches(name, known, 1))
            hint = " Use the result's save()." if name in ("out", "parquet") else hint
            raise TypeError(f"basketry.run has no option {name!r}.{hint}")
        if value is None or name == "recommendable":
            continue
        if name in _LISTS:
            value = [as_id(member) for member in as_list(value)]
        if name == "level":
            reading["levels"] = value
        elif name in _READING:
            reading[name] = as_data(value) if name == "products" else value
        else:
            settings[name] = value if name in _LISTS else str(value)
    reading["ignore_case"] = str(settings["ignore_case"]).lower() == "true"
    return ReadOptions(**reading), settings


def as_data(data: Any) -> Data:
    """Paths as the reader takes them. A table stays as it is."""
    if isinstance(data, str | os.PathLike):
        return Path(data).expanduser()
    if isinstance(data, list | tuple):
        if not all(isinstance(member, str | os.PathLike) for member in data):
            raise TypeError(
                "A list must hold paths. For a list of baskets, pass pandas.Series(baskets)."
            )
        return [as_data(member) for member in data]
    return data


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def as_id(value: object) -> str:
    """An id as the reader writes it. pandas holds whole numbers as floats once one is missing."""
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    return one_spelling(text)


def is_table(data: object) -> bool:
    return hasattr(data, "columns")


def check_memory(memory: str) -> None:
    if not re.fullmatch(r"(?i)(?=.*[1-9])\d+(\.\d+)? ?[kmgt](i?b)?", str(memory)):
        raise RunError(f'--memory is "{memory}", but must be a size such as 512m or 4g.')
