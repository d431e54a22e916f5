"""Writes the SQL for each role's values. Expressions run here, away from dbt's templates."""

import re
from pathlib import Path
from statistics import mode
from typing import Any

import duckdb

from basketry.reading import (
    DATE_ORDERS,
    DECIMALS,
    InputError,
    ReadOptions,
    flag,
    listing,
    names,
    one_spelling,
)
from basketry.reading.evidence import Column
from basketry.reading.staging import Lines
from basketry.reading.workspace import literal

MEASURES = {"quantity": "number", "amount": "number", "price": "number", "ordered_at": "date"}
WORDS = DECIMALS | DATE_ORDERS  # Each notation `x` has a macro `read_x` in notations.sql.
RIVALS = {"number": ("decimal", "point", "comma"), "date": ("date_order", "dmy", "mdy")}
TYPED = {"number": r"\w*INT\w*|DOUBLE|FLOAT|DEC.*\)", "date": r"DATE|TIMESTAMP\w*"}
EXACT = {"boolean": "(?i)true|false", "bigint": r"-?\d{1,18}"}
UNITS = {"YY": "YEAR", "YYYY": "YEAR", "MM": "MONTH", "DD": "DAY"}
MAY_BE_A_RETURN = r"regexp_matches(text, '[-\x{2212}(]|^\D*0[^1-9]*$')"
GUEST = re.compile(r"(0+|-1)(\.0)?|guest|anonymous|unknown|walk.?in( customer)?", re.IGNORECASE)


class Values:
    """Reads each distinct number or date once, in the one notation that fits its whole column."""

    def __init__(self, lines: Lines, ids: list[str], options: ReadOptions) -> None:
        self.lines, self.options, self.space = lines, options, lines.space
        self.ids = [column for column in lines.columns if column in ids]
        self.source = f"({lines.query})"  # The lines, and the values that are joined to them.
        self.expressions: list[str] = []

    def write(self, roles: dict[str, str]) -> Path:
        """A file with a column for each role. `roles` is updated with what could be read."""
        columns = {role: self._sql(role, name) for role, name in roles.items()}
        if isinstance(date := roles.get("ordered_at"), Column) and not columns["ordered_at"]:
            # Dates in a doubtful order still tell days apart.
            roles["day"], columns["day"] = date, date.text
        elif self.lines.file and date:
            # Each file may write the date in a basket's key in its own way.
            keys = [role for role in roles if role.startswith("basket_") and roles[role] == date]
            columns |= dict.fromkeys(keys, columns["ordered_at"])
        if (price := columns.pop("price", "")) and (quantity := columns.get("quantity", "1")):
            columns["amount"] = f"{quantity}::double * {price}"
            roles["amount"] = " * ".join(roles[r] for r in ("quantity", "price") if r in roles)
        for role in [role for role in roles if not columns.get(role)]:
            del roles[role]
        values = ", ".join(f"{columns[role]} as {role}" for role in roles)
        try:
            return self.space.write(f"select row, {values} from {self.source}")
        except duckdb.ConversionException as error:
            cause = str(error).splitlines()[0]
            is_date = re.search("(?i)date|timestamp", cause)
            hint = " Write a date in quotes, as '2024-01-31'." if is_date else ""
            found = " or ".join(self.expressions) or "a value"
            raise InputError(f"Cannot work out {found}: {cause}.{hint}") from error

    def _sql(self, role: str, column: str) -> str:
        """Empty for a guessed column that cannot be read."""
        option = {"price": "amount", "is_wanted": "where"}.get(role, re.sub(r"_\d+", "", role))
        if option == "where":
            return f"{self._translate(column, option)}::boolean"
        if not isinstance(column, Column):
            sql = self._translate(column, option)
            return sql if role in MEASURES else f"as_text({sql}::varchar)"
        if role in MEASURES:
            try:
                return self._convert(column, MEASURES[role])
            except InputError as error:
                # Without the quantity, returns would count as purchases.
                alters_counts = role == "quantity" and self._first(column, MAY_BE_A_RETURN)
                if getattr(self.options, option) or alters_counts:
                    raise InputError(f"{error}\nOr do without it: {flag(option)} none") from error
                self.space.choices.append(f"Not used for {flag(option)}: {error}")
                return ""
        if role == "customer" and GUEST.fullmatch(guest := mode(column.filled or [""])):
            self.space.choices.append(f"Customer {guest!r} is a guest, and left blank (--customer)")
            return f"real_id(nullif({column.text}, {literal(guest)}))"
        macro = "real_id" if option in ("basket", "customer") else "one_spelling"
        return column.sql if column.type in ("INTEGER", "BIGINT") else f"{macro}({column.text})"

    def _translate(self, text: str, option: str) -> str:
        # sqlglot is slow to import, and most runs have no expression.
        from sqlglot import ErrorLevel, errors, exp, parse_one

        self.expressions.append(given := f"{flag(option)} {text!r}")
        try:
            tree = exp.paren(parse_one(one_spelling(text), read="spark"))
            if tree.find(exp.Hash):
                raise errors.UnsupportedError("DuckDB's hash gives other values than Spark's")
            for node in list(tree.find_all(exp.Column)):
                if not (column := names.find(node.name, columns := self.lines.columns)):
                    raise errors.ParseError(f"{node.name!r} is not among {listing(columns)}")
                is_text = (value := self._typed(column, node.parent)) == column.text
                node.replace(exp.Var(this=f"{'one_spelling' if is_text else ''}({value})"))
            for cast in list(tree.find_all(exp.Cast)):
                if cast.to.is_type(*exp.DataType.INTEGER_TYPES):
                    cast.set("this", exp.Anonymous(this="whole_part", expressions=[cast.this]))
            for shift in list(tree.find_all(exp.AtTimeZone)):
                # sqlglot would run from_utc_timestamp backwards.
                shift.set("this", exp.cast(shift.this, "timestamptz"))
            for cut in tree.find_all(exp.DateTrunc, exp.TimestampTrunc):
                cut.set("unit", exp.var(UNITS.get(unit := cut.text("unit").upper(), unit)))
            sql = tree.sql("duckdb", unsupported_level=ErrorLevel.RAISE)
            # DuckDB names a function that it lacks.
            self.space.rows(f"describe select {sql} from {self.source}")
        except (errors.SqlglotError, duckdb.Error) as error:
            found = f"{given} is not a column, or Spark SQL that DuckDB can run"
            raise InputError(f"{found}: {str(error).splitlines()[0]}") from error
        return sql

    def _typed(self, column: Column, use: Any) -> str:
        """A column of an expression, in the type of its values. `use` is the operation on it."""
        if use.args.get("format") or use.key == "regexpreplace":
            return column.text
        is_computed = use.key in ("add", "sub", "mul", "div", "mod")
        # Only its name makes `20240131` a date. Dates with a misfit must not be ordered as text.
        is_dated, numbers = names.fits(column, "ordered_at"), self._fitting(column, "number")
        needs_date = is_dated and not numbers and use.key in ("gt", "gte", "lt", "lte", "between")
        if needs_date or ((is_dated or not numbers) and self._fitting(column, "date")):
            return self._convert(column, "date")
        if not is_computed and column.type != "VARCHAR" and column not in self.ids:
            return column.sql
        if not is_computed and (column in self.ids or self._first(column, "is_code(text)")):
            return column.text
        for kind, pattern in EXACT.items() if column.type == "VARCHAR" else ():
            if not self._first(column, f"text not similar to '{pattern}'"):
                self._note_missing(column)
                return f"try_cast({column.text} as {kind})"
        return self._convert(column, "number") if numbers or is_computed else column.text

    def _convert(self, column: Column, kind: str) -> str:
        """SQL for the column's values, or an error that names the row and the value."""
        table, fitting, option = column.sql, self._fitting(column, kind), flag(RIVALS[kind][0])
        if fitting == ["typed"]:
            return f"nullif({table}::double, 'nan')" if kind == "number" else f"{table}::timestamp"
        if not fitting:
            # The notation that got furthest is the likely one, so its misfit is the one to show.
            (row, value), name = max((m, n) for n, m in self._misfits(column, kind).items() if m)
            found = f"{column!r} has {listing([value])} in row {row:,}, which is not a {kind}"
            raise InputError(f"{found} written {WORDS[name]} ({option}).")
        if len(fitting) == 1 or len(fitting := self._narrow(column, kind)) == 1:
            self.space.choices.append(f"Read {column!r} {WORDS[fitting[0]]} ({option})")
        self._note_missing(column)
        alias = f"{kind}_{self.source.count(' join ')}"
        read = f"(select stored, read_{fitting[0]}(text) as value from {table}) as {alias}"
        self.source += f" left join {read} on {column.sql} = {alias}.stored"
        return f"{alias}.value"

    def _note_missing(self, column: Column) -> None:
        if n := self.space.rows(f"select sum(lines) from {column.sql} where is_missing")[0][0]:
            self.space.choices.append(f"Lines with no value in {column!r}: {n:,}")

    def _narrow(self, column: Column, kind: str) -> list[str]:
        """Where both notations fit but give different values, the file's other columns decide."""
        option, one, other = RIVALS[kind]
        if not (disputed := self._first(column, f"read_{one}(text) != read_{other}(text)")):
            return [one, other]
        peers = names.mentioned(self.options.columns(), self.lines.columns) - set(self.ids)
        peers |= {c for c in self.lines.columns if names.fits(c, *MEASURES)}
        joined = self.lines.joined
        surveys = [self._fitting(p, kind) for p in peers if (p in joined) == (column in joined)]
        usual = [name for name in (one, other) if name == self.lines.usual_decimal]
        if len(settled := [name for name in (one, other) if [name] in surveys] or usual) == 1:
            return settled
        found = f"{WORDS[one]} or {WORDS[other]}, as {disputed[1]!r} in row {disputed[0]:,}"
        raise InputError(f"{column!r} can be read {found}. Pass {flag(option)} {one} or {other}.")

    def _fitting(self, column: Column, kind: str) -> list[str]:
        if re.fullmatch(TYPED[kind], column.type):
            return ["typed"]
        return [name for name, misfit in self._misfits(column, kind).items() if not misfit]

    def _misfits(self, column: Column, kind: str) -> dict[str, Any]:
        """For each notation, the first row and value that it cannot read."""
        chosen = getattr(self.options, RIVALS[kind][0])
        notations = [chosen] if chosen else RIVALS[kind][1:]
        return {name: self._first(column, f"read_{name}(text) is null") for name in notations}

    def _first(self, column: Column, condition: str) -> tuple[int, str] | None:
        """The first row and value whose `text` is there and meets `condition`."""
        # A row of units or totals has no ids, so its text does not count.
        counted = "".join(f" and is_filled({key.sql})" for key in self.ids)
        self.space.rows(f"""create table if not exists {column.sql} as
            select {column.sql} as stored, as_text(stored) as text, min(row) as first,
                count(*) as lines, is_missing(text) as is_missing
            from ({self.lines.query}) where true {counted} group by stored order by first""")
        texts = f"{column.sql} where case when not is_missing then {condition} end"
        return next(iter(self.space.rows(f"select first, text from {texts} limit 1")), None)
