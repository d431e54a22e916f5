"""Finds the one notation in which a whole column reads as numbers or as dates."""

import re
from dataclasses import dataclass

from basketry.reading.interface import InputError, ReadOptions, flag, listing
from basketry.reading.sources import Workspace
from basketry.reading.staging import Lines

WORDS = {
    "point": "with a decimal point",
    "comma": "with a decimal comma",
    "dmy": "day first",
    "mdy": "month first",
    "ymd": "year first",
}


@dataclass(frozen=True)
class Kind:
    """A notation `x` is the macro `read_x` in notations.sql."""

    noun: str
    types: str
    """A pattern for the SQL types that need no reading."""
    plain: str
    """The notation that reads the same everywhere."""
    rivals: tuple[str, str]
    option: str
    """The option that decides between the rivals."""


NUMBER = Kind("number", r"\w*INT\w*|DOUBLE|FLOAT|DEC.*\)", "whole", ("point", "comma"), "decimal")
DATE = Kind("date", r"DATE|TIMESTAMP\w*", "unambiguous", ("dmy", "mdy"), "date_order")


class Values:
    """Reads each distinct text once, and looks the lines up among them through `joins`."""

    def __init__(self, lines: Lines, counted: str, options: ReadOptions, space: Workspace) -> None:
        """A row of units or totals has no ids, so it is not `counted`."""
        self.lines, self._counted, self._options, self._space = lines, counted, options, space
        self.joins: dict[str, str] = {}
        self._tables: dict[str, str] = {}
        self._misfits: dict[tuple[str, Kind], dict[str, tuple[int, str] | None]] = {}

    def first(self, column: str, condition: str) -> tuple[int, str] | None:
        """The first row and value whose `text` is there and meets `condition`."""
        if column not in self._tables:
            self._tables[column] = table = f"texts_{len(self._tables)}"
            self._space.database.execute(f"""
                create table {table} as
                select *, is_missing(ifnull(text, '')) as is_missing from (
                    select {self.lines.text(column)} as text, min(row) as first, count(*) as lines
                    from ({self.lines.query}) where {self._counted} group by 1
                ) order by first""")
        texts = f"{self._tables[column]} where case when not is_missing then {condition} end"
        return next(iter(self._space.rows(f"select first, text from {texts} limit 1")), None)

    def is_typed(self, column: str, kind: Kind) -> bool:
        return bool(re.fullmatch(kind.types, self.lines.types[column]))

    def survey(self, column: str, kind: Kind) -> list[str]:
        """The notations that fit a column. Survey every column first: one can settle another."""
        if self.is_typed(column, kind):
            return [kind.plain]
        if (column, kind) not in self._misfits:
            chosen = getattr(self._options, kind.option)
            for notations in ([kind.plain], [chosen] if chosen else kind.rivals):
                misfits = {n: self.first(column, f"read_{n}(text) is null") for n in notations}
                if not any(misfits.values()):
                    break
            self._misfits[column, kind] = misfits
        return [name for name, misfit in self._misfits[column, kind].items() if misfit is None]

    def convert(self, column: str, kind: Kind) -> str:
        """SQL for the column's values, or an error that names the row and the value."""
        if self.is_typed(column, kind):
            value = self.lines.value(column)
            return f"nullif({value}::double, 'nan')" if kind is NUMBER else f"{value}::timestamp"
        if not (fitting := self.survey(column, kind)):
            raise self._unreadable(column, kind)
        notation = fitting[0] if len(fitting) == 1 else self._decide(column, kind)
        if notation in WORDS:
            self._space.choices.append(f"Read {column!r} {WORDS[notation]} ({flag(kind.option)})")
        table = self._tables[column]
        if missing := self._space.rows(f"select sum(lines) from {table} where is_missing")[0][0]:
            self._space.choices.append(f"Lines with no value in {column!r}: {missing:,}")
        alias = f"{table}_{notation}"
        self.joins[alias] = (
            f"left join (select text, read_{notation}(text) as value from {table}) as {alias} "
            f"on {self.lines.text(column)} = {alias}.text"
        )
        return f"{alias}.value"

    def _decide(self, column: str, kind: Kind) -> str:
        one, other = kind.rivals
        if not (disputed := self.first(column, f"read_{one}(text) != read_{other}(text)")):
            return one
        surveys = [self.survey(name, kind) for name, its_kind in self._misfits if its_kind is kind]
        settled = {fitting[0] for fitting in surveys if len(fitting) == 1} - {kind.plain}
        if len(settled) == 1:
            return settled.pop()
        if kind is NUMBER and self.lines.usual_decimal and not settled:
            return self.lines.usual_decimal
        row, value = disputed
        raise InputError(
            f"{column!r} can be read {WORDS[one]} or {WORDS[other]}, as {listing([value])} in row "
            f"{row:,}. Pass {flag(kind.option)} {one} or {flag(kind.option)} {other}."
        )

    def _unreadable(self, column: str, kind: Kind) -> InputError:
        # The notation that got furthest is the likely one, so its misfit is the one to show.
        misfits = self._misfits[column, kind]
        (row, value), notation = max((misfit, name) for name, misfit in misfits.items() if misfit)
        is_disputed = len(misfits) == 1 or len(set(misfits.values())) > 1
        written = f" written {WORDS[notation]} ({flag(kind.option)})" if is_disputed else ""
        shown = f"{column!r} has {listing([value])} in row {row:,}"
        return InputError(f"{shown}, which is not a {kind.noun}{written}.")
