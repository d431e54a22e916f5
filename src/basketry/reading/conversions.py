"""Finds the one notation in which a whole column reads as numbers or as dates."""

from dataclasses import dataclass

from basketry.reading.interface import InputError, ReadOptions, flag, listing
from basketry.reading.staging import Stage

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
    plain: str
    """The notation that reads the same everywhere."""
    rivals: tuple[str, str]
    option: str
    """The option that decides between the rivals."""


NUMBER = Kind("number", "whole", ("point", "comma"), "decimal")
DATE = Kind("date", "unambiguous", ("dmy", "mdy"), "date_order")


class Converter:
    def __init__(
        self, stage: Stage, options: ReadOptions, usual_decimal: str | None, choices: list[str]
    ) -> None:
        self._stage = stage
        self._options = options
        self._usual_decimal = usual_decimal
        self._choices = choices
        self._misfits: dict[tuple[str, Kind], dict[str, tuple[int, str] | None]] = {}

    def survey(self, column: str, kind: Kind) -> list[str]:
        """The notations that fit a column. Survey every column first: one can settle another."""
        if (column, kind) not in self._misfits:
            chosen = getattr(self._options, kind.option)
            misfits = {kind.plain: self._misfit(column, kind.plain)}
            if misfits[kind.plain]:
                rivals = [chosen] if chosen else kind.rivals
                misfits = {notation: self._misfit(column, notation) for notation in rivals}
            self._misfits[column, kind] = misfits
        return [name for name, misfit in self._misfits[column, kind].items() if misfit is None]

    def convert(self, column: str, kind: Kind) -> str:
        """SQL for the column's values, or an error that names the row and the value."""
        fitting = self.survey(column, kind)
        if not fitting:
            raise self._unreadable(column, kind)
        notation = fitting[0] if len(fitting) == 1 else self._decide(column, kind)
        if notation in WORDS:
            self._choices.append(f"Read {column!r} {WORDS[notation]} ({flag(kind.option)})")
        text = self._stage.columns[column]
        if missing := self._stage.count(f"is_missing({text})"):
            self._choices.append(f"Lines with no value in {column!r}: {missing:,}")
        sql = f"read_{notation}({text})"
        # Spark takes a Parquet time that is not marked as UTC for another type, timestamp_ntz.
        return f"make_timestamptz(epoch_us({sql}))" if kind is DATE else sql

    def _misfit(self, column: str, notation: str) -> tuple[int, str] | None:
        return self._stage.first(column, f"read_{notation}(text) is null")

    def _decide(self, column: str, kind: Kind) -> str:
        one, other = kind.rivals
        disputed = self._stage.first(column, f"read_{one}(text) != read_{other}(text)")
        if disputed is None:
            return one
        surveys = [self.survey(name, kind) for name, its_kind in self._misfits if its_kind is kind]
        settled = {fitting[0] for fitting in surveys if len(fitting) == 1} - {kind.plain}
        if len(settled) == 1:
            return settled.pop()
        if kind is NUMBER and self._usual_decimal and not settled:
            return self._usual_decimal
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
        return InputError(
            f"{column!r} has {listing([value])} in row {row:,}, "
            f"which is not a {kind.noun}{written}."
        )
