"""Writes the SQL for each column of the Parquet file."""

from basketry.reading import names
from basketry.reading.interface import InputError, ReadOptions, flag, listing
from basketry.reading.roles import Roles
from basketry.reading.sources import Workspace, literal
from basketry.reading.staging import Lines
from basketry.reading.values import DATE, NUMBER, Values

MEASURES = {"quantity": NUMBER, "amount": NUMBER, "price": NUMBER, "ordered_at": DATE}
MAY_BE_A_RETURN = r"regexp_matches(text, '[-\x{2212}(]|^\D*0[^1-9]*$')"


class Output:
    """Expressions are worked out here, so that no user's text reaches dbt's templates."""

    def __init__(self, lines: Lines, roles: Roles, options: ReadOptions, space: Workspace) -> None:
        self._lines, self._roles, self._options, self._space = lines, roles, options, space
        self._mend_ids()
        ids = [name for name in (*roles.basket, roles.single["item"]) if name in lines.types]
        counted = " and ".join([f"{lines.value(name)} is not null" for name in ids] or ["true"])
        self._values = Values(lines, counted, options, space)

    def query(self) -> str:
        single = self._roles.single
        columns = self._measures()
        for number, name in enumerate(self._roles.basket, start=1):
            columns[f"basket_{number}"] = self._id(name, "basket")
        for number, text in enumerate(self._options.levels, start=1):
            name = names.find(text, self._lines.types) or text
            columns[f"level_{number}"] = self._id(name, "levels")
        for role in ("item", "item_name", "customer", "segment_by", "store"):
            if role in single:
                columns[role] = self._id(single[role], role)
        if self._options.where:
            columns["is_wanted"] = self._expression(self._options.where, "where") + "::boolean"
        if self._lines.file:
            columns["file"] = self._lines.value(self._lines.file)
        if "day" in single and "ordered_at" not in single:
            columns["day"] = self._lines.text(single["day"])
        selected = ", ".join(f"{sql} as {name}" for name, sql in columns.items())
        joins = " ".join(self._values.joins.values())
        return f"select row, {selected} from ({self._lines.query}) {joins}"

    def _mend_ids(self) -> None:
        """A guessed item code gives way to the name where, anywhere in the file, it fails."""
        lines, single = self._lines, self._roles.single
        item, name = single["item"], single.get("item_name")
        ids = [n for n in (*self._roles.basket, item, single.get("customer")) if n in lines.types]
        tests = [
            f"any_value({t}) filter (is_rounded({t}))" for t in map(lines.text, filter(None, ids))
        ]
        can_yield = not self._options.item and self._options.products is None
        name = name if can_yield and name in lines.types else None
        blanks = f"{lines.value(item)} is null and {lines.value(name)} is not null" if name else "0"
        selected = ", ".join([f"avg(({blanks})::int)", *tests])
        [(share, *found)] = self._space.rows(f"select {selected} from ({lines.query})")
        rounded = {
            column: f"{column!r} has ids that a spreadsheet has rounded, such as {listing([value])}"
            for column, value in zip(ids, found, strict=True)
            if value
        }
        if name and (item in rounded or (share or 0) > 0.02):
            reason = rounded.pop(item, f"{item!r} is empty on {share:.0%} of the lines")
            self._space.choices.append(f"Not used for --item: {reason}")
            single["item"] = single.pop("item_name")
        for column, reason in rounded.items():
            if column in (*self._roles.basket, item) or self._options.customer:
                raise InputError(f"{reason}. Export the file again, with that column as text.")
            self._space.choices.append(f"Not used for --customer: {reason}")
            del single["customer"]

    def _id(self, name: str, role: str) -> str:
        if name not in self._lines.types:
            return f"cell({self._expression(name, role)}::varchar)"
        text = self._lines.text(name)
        if role == "customer" and self._roles.guest:
            return f"real_id(nullif({text}, {literal(self._roles.guest)}))"
        if self._lines.types[name] in ("INTEGER", "BIGINT"):
            return self._lines.value(name)
        return f"real_id({text})" if role in ("basket", "customer") else f"one_spelling({text})"

    def _expression(self, text: str, role: str) -> str:
        # sqlglot is slow to import, and most runs have no expression.
        from basketry.reading.expressions import translate

        return translate(text, role, self._values)

    def _measures(self) -> dict[str, str]:
        single = self._roles.single
        chosen = {role: single[role] for role in MEASURES if role in single}
        for role, name in chosen.items():
            if name in self._lines.types:
                self._values.survey(name, MEASURES[role])
        found = {role: sql for role in chosen if (sql := self._measure(role, chosen[role]))}
        for role in chosen.keys() - found.keys():
            del single[role]
        price, factor = single.pop("price", None), found.pop("price", None)
        if price and "quantity" in found:
            found["amount"] = f"{found['quantity']}::double * {factor}"
            single["amount"] = f"{single['quantity']} * {price}"
        elif price and "quantity" not in chosen:
            found["amount"], single["amount"] = str(factor), price
        return found

    def _measure(self, role: str, name: str) -> str | None:
        if name not in self._lines.types:
            return self._expression(name, role)
        option = "amount" if role == "price" else role
        try:
            return self._values.convert(name, MEASURES[role])
        except InputError as error:
            # Without the quantity, returns would count as purchases.
            alters_counts = role == "quantity" and self._values.first(name, MAY_BE_A_RETURN)
            if getattr(self._options, option) or alters_counts:
                raise InputError(f"{error}\nTo do without it, pass {flag(option)} none.") from error
            self._space.choices.append(f"Not used for {flag(option)}: {error}")
            return None
