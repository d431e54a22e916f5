"""The items of a row that is a whole basket."""

import ast
import contextlib
import json
import re
from dataclasses import dataclass

from basketry.reading import names
from basketry.reading.evidence import NO, NUMBER, YES, filled
from basketry.reading.interface import InputError, listing

KINDS = {"lines": "a line per row", "baskets": "a basket per row", "onehot": "a column per item"}


@dataclass
class Layout:
    kind: str
    header: list[str]  # Empty cells where the file has no header.
    kept: set[int]  # The columns that do not hold a whole basket's items.
    separator: str | None = None  # Between the items within a cell.

    def describe(self) -> str:
        kept = [name for index, name in enumerate(names.unique(self.header)) if index in self.kept]
        separated = f", items separated by {self.separator!r}" if self.separator else ""
        others = f"; not items: {listing(kept)}" if kept and self.kind != "lines" else ""
        return KINDS[self.kind] + separated + others

    def items(self, row: int, cells: list[str]) -> list[str]:
        if self.kind == "onehot":
            marked = (i for i, cell in enumerate(cells) if cell not in NO and i not in self.kept)
            return [self.header[i] for i in marked if self._is_sold(row, i, cells[i])]
        found = filled(cell for index, cell in enumerate(cells) if index not in self.kept)
        # A list that was saved without quotes around it falls apart into cells.
        if is_bracketed(whole := ",".join(found)) and not any(map(is_bracketed, found[1:])):
            return filled(split_items(whole, self.separator or ","))
        if self.separator:
            return filled(item for cell in found for item in split_items(cell, self.separator))
        return [item_of(item) if "|" in item else item for item in found]

    def _is_sold(self, row: int, index: int, cell: str) -> bool:
        item, mark = self.header[index : index + 1], cell.strip().lower()
        if mark in NO or (item and (mark in YES or NUMBER.fullmatch(mark))):
            return mark not in NO and bool(mark.strip("0.,"))
        found = f"Row {row:,} has {listing([cell])} under {listing(item) or 'no name'}"
        raise InputError(f"{found}, which is not an item's yes, no or count. Correct the cell.")


def is_bracketed(cell: str) -> bool:
    return cell[:1] + cell[-1:] in ("[]", "{}")


def split_items(cell: str, separator: str) -> list[str]:
    """The items in `milk, bread`, `['milk', 'bread']`, `{milk,bread}` or `2× milk, 1× bread`."""  # noqa: RUF002
    if is_bracketed(cell):
        for parse in (json.loads, ast.literal_eval) if "'" in cell or '"' in cell else ():
            with contextlib.suppress(ValueError, SyntaxError, TypeError):
                return [item_of(item) for item in parse(cell) if item is not None]
        cell = cell[1:-1]
    return [item_of(re.sub(r"^\s*\d+\u00d7 ", "", item)) for item in cell.split(separator)]


def item_of(value: object) -> str:
    """A struct, or WooCommerce's `name:Tea|quantity:2`, stands for the item that it names."""
    if isinstance(value, str) and "|" in value and re.search(r"(^|\|)name:", value):
        value = dict(field.partition(":")[::2] for field in value.split("|"))
    if isinstance(value, dict) and (keys := names.candidates(value, "item_name", "name", "item")):
        return str(value[keys[0]])
    return str(value)
