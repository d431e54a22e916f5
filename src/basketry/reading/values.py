"""Finds the one notation in which a whole column reads as numbers or as dates."""

import re

from basketry.reading import names
from basketry.reading.interface import InputError, ReadOptions, flag, listing
from basketry.reading.staging import Lines, quoted

WORDS = {"point": "with a decimal point", "comma": "with a decimal comma"}
WORDS |= {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
# Each kind of value, and each notation `x`, has a macro `read_x` in notations.sql.
RIVALS = {"number": ("decimal", "point", "comma"), "date": ("date_order", "dmy", "mdy")}
TYPED = {"number": r"\w*INT\w*|DOUBLE|FLOAT|DEC.*\)", "date": r"DATE|TIMESTAMP\w*"}


class Values:
    """Reads each distinct text once, and looks the lines up among them in `select`."""

    def __init__(self, lines: Lines, ids: list[str], options: ReadOptions) -> None:
        self.lines, self.options, self.space = lines, options, lines.space
        self.ids = [name for name in ids if name in lines.types]
        self._joins: dict[str, str] = {}
        self._misfits: dict[tuple[str, str], dict[str, tuple[int, str] | None]] = {}

    def first(self, column: str, condition: str) -> tuple[int, str] | None:
        """The first row and value whose `text` is there and meets `condition`."""
        # A row of units or totals has no ids, so its text does not count.
        counted = "".join(f" and {quoted(name)} is not null" for name in self.ids)
        self.space.rows(f"""create table if not exists {quoted(column)} as
            select {self.lines.text(column)} as text, min(row) as first, count(*) as lines,
                is_missing(text) as is_missing
            from ({self.lines.query}) where true {counted} group by text order by first""")
        texts = f"{quoted(column)} where case when not is_missing then {condition} end"
        return next(iter(self.space.rows(f"select first, text from {texts} limit 1")), None)

    def survey(self, column: str, kind: str) -> list[str]:
        """The notations that fit a column. Survey every column first: one can settle another."""
        if re.fullmatch(TYPED[kind], self.lines.types[column]):
            return ["typed"]
        chosen = getattr(self.options, RIVALS[kind][0])
        for notations in ([kind], [chosen] if chosen else RIVALS[kind][1:]):
            if all(self._misfits.get((column, kind), {}).values()):
                found = {n: self.first(column, f"read_{n}(text) is null") for n in notations}
                self._misfits[column, kind] = found
        return [name for name, misfit in self._misfits[column, kind].items() if misfit is None]

    def convert(self, column: str, kind: str) -> str:
        """SQL for the column's values, or an error that names the row and the value."""
        table, fitting, option = quoted(column), self.survey(column, kind), flag(RIVALS[kind][0])
        if fitting == ["typed"]:
            return f"nullif({table}::double, 'nan')" if kind == "number" else f"{table}::timestamp"
        if not fitting:
            # The notation that got furthest is the likely one, so its misfit is the one to show.
            (row, value), name = max((m, n) for n, m in self._misfits[column, kind].items() if m)
            found = f"{column!r} has {listing([value])} in row {row:,}, which is not a {kind}"
            raise InputError(f"{found} written {WORDS[name]} ({option}).")
        if (notation := fitting[0] if len(fitting) == 1 else self._decide(column, kind)) in WORDS:
            self.space.choices.append(f"Read {column!r} {WORDS[notation]} ({option})")
        if n := self.space.rows(f"select sum(lines) from {table} where is_missing")[0][0]:
            self.space.choices.append(f"Lines with no value in {column!r}: {n:,}")
        alias = f"{notation}_{list(self.lines.types).index(column)}"
        read = f"(select text, read_{notation}(text) as value from {table}) as {alias}"
        self._joins[alias] = f"left join {read} on {self.lines.text(column)} = {alias}.text"
        return f"{alias}.value"

    def typed(self, column: str, is_computed: bool, is_ordered: bool) -> str:
        """SQL for a column in an expression. Only its name makes `20240131` a date."""
        is_text, numbers = self.lines.types[column] == "VARCHAR", self.survey(column, "number")
        is_dated = names.fits(column, "ordered_at")
        # Dates with a misfit among them must not be put in order as text.
        needs_date = is_dated and is_ordered and not numbers
        if needs_date or ((is_dated or not numbers) and self.survey(column, "date")):
            return self.convert(column, "date")
        if is_text and not self.first(column, "lower(text) not in ('true', 'false')"):
            return f"try_cast({quoted(column)} as boolean)"
        is_code = column in self.ids or (is_text and self.first(column, "is_code(text)"))
        if is_computed or (is_text and numbers and not is_code):
            return self.convert(column, "number")
        return self.lines.text(column) if is_code else quoted(column)

    def select(self, columns: str) -> str:
        return f"select {columns} from ({self.lines.query}) {' '.join(self._joins.values())}"

    def _decide(self, column: str, kind: str) -> str:
        option, one, other = RIVALS[kind]
        if not (disputed := self.first(column, f"read_{one}(text) != read_{other}(text)")):
            return one
        surveys = [self.survey(name, kind) for name, its_kind in self._misfits if its_kind == kind]
        usual = [name for name in (one, other) if name == self.lines.usual_decimal]
        if len(settled := [name for name in (one, other) if [name] in surveys] or usual) == 1:
            return settled[0]
        found = f"{WORDS[one]} or {WORDS[other]}, as {disputed[1]!r} in row {disputed[0]:,}"
        raise InputError(f"{column!r} can be read {found}. Pass {flag(option)} {one} or {other}.")
