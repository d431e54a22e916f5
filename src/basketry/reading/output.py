"""Decides what each column of the Parquet file holds, and which settings refer to it."""

import re

from basketry.reading import names
from basketry.reading.conversions import DATE, NUMBER, Converter, Kind
from basketry.reading.interface import InputError, flag
from basketry.reading.roles import Choice, Column, Expression, Roles
from basketry.reading.staging import Stage

MEASURES = {"quantity": NUMBER, "amount": NUMBER, "price": NUMBER, "ordered_at": DATE}
PARSES_TEXT = re.compile(r"\w\(|\b(case|r?like)\b", re.IGNORECASE)
MAY_BE_A_RETURN = r"regexp_matches(text, '[-\x{2212}(]|^\D*0[^1-9]*$')"


class Output:
    """Columns stay text, except measures and the numbers and dates that an expression uses."""

    def __init__(
        self, stage: Stage, roles: Roles, converter: Converter, choices: list[str]
    ) -> None:
        self.selected = dict(stage.columns)
        self._stage = stage
        self._roles = roles
        self._converter = converter
        self._choices = choices

    def settings(self) -> dict[str, object]:
        roles = self._roles
        ids = [c.name for c in (*roles.basket, roles.single["item"]) if isinstance(c, Column)]
        has_ids = [f"trim({self._stage.columns[name]}) != ''" for name in ids]
        self._stage.counted = " and ".join(has_ids) or "true"

        operands = self._operand_kinds(ids)
        measures = self._measures()
        for name, kind in operands.items():
            if self._is_text(name):
                self.selected[name] = self._converter.convert(name, kind)

        settings: dict[str, object] = {
            "basket_id": [self._as_text(choice) for choice in roles.basket],
            "item_id": self._as_text(roles.single["item"]),
            **measures,
        }
        for role in ("item_name", "segment_by", "where"):
            if role in roles.single:
                settings[role] = self._as_text(roles.single[role])
        if roles.levels:
            settings["levels"] = [
                {"name": _level_name(choice, number), "column": self._as_text(choice)}
                for number, choice in enumerate(roles.levels, start=1)
            ]
        return settings

    def _measures(self) -> dict[str, str]:
        chosen = {role: self._roles.single[role] for role in MEASURES if role in self._roles.single}
        for role, choice in chosen.items():
            if isinstance(choice, Column):
                self._converter.survey(choice.name, MEASURES[role])
        found = {role: sql for role in chosen if (sql := self._measure(role, chosen[role]))}
        if price := found.pop("price", None):
            if quantity := found.get("quantity"):
                factor = f"({quantity})" if isinstance(chosen["quantity"], Expression) else quantity
                found["amount"] = f"{factor} * {price}"
            elif not names.candidates("quantity", list(self.selected)):
                found["amount"] = price
        return found

    def _measure(self, role: str, choice: Choice) -> str | None:
        if isinstance(choice, Expression):
            return choice.sql
        option = flag("amount" if role == "price" else role)
        try:
            self.selected[choice.name] = self._converter.convert(choice.name, MEASURES[role])
        except InputError as error:
            # Without the quantity, returns would count as purchases.
            alters_counts = role == "quantity" and self._stage.first(choice.name, MAY_BE_A_RETURN)
            if not choice.is_guess or alters_counts:
                raise InputError(f"{error}\nTo do without it, pass {option} none.") from error
            self._choices.append(f"Not used for {option}: {error}")
            return None
        return names.backticked(choice.name)

    def _operand_kinds(self, ids: list[str]) -> dict[str, Kind]:
        """The columns that expressions use and that hold numbers or dates."""
        roles = self._roles
        uses = [*(("basket", c) for c in roles.basket), *(("level", c) for c in roles.levels)]
        kinds: dict[str, Kind | None] = {}
        for role, choice in [*uses, *roles.single.items()]:
            if not isinstance(choice, Expression):
                continue
            for name in names.mentioned(choice.sql, list(self.selected)):
                expected = MEASURES.get(names.usual_role(name) or role)
                # Text would give wrong sums and comparisons, unless the expression parses it.
                if expected and not PARSES_TEXT.search(choice.sql):
                    self._converter.survey(name, expected)
                    kinds[name] = expected
                elif name not in kinds:
                    kinds[name] = self._kind(name, is_id=name in ids or role in ("basket", "item"))
        return {name: kind for name, kind in kinds.items() if kind}

    def _kind(self, name: str, is_id: bool) -> Kind | None:
        stage, fits = self._stage, self._converter.survey
        is_numeric = not stage.first(name, "read_point(text) is null")
        if (names.usual_role(name) == "ordered_at" or not is_numeric) and fits(name, DATE):
            return DATE
        if not is_id and not stage.first(name, "is_code(text)") and fits(name, NUMBER):
            return NUMBER
        if not stage.first(name, "read_boolean(text) is null"):
            self.selected[name] = f"read_boolean({stage.columns[name]})"
        else:
            self._choices.append(f"In expressions, {name!r} is text")
        return None

    def _is_text(self, name: str) -> bool:
        return self.selected[name] == self._stage.columns[name]

    def _as_text(self, choice: Choice) -> str:
        """An id stays as written, so a column that is also converted gets a copy."""
        if isinstance(choice, Expression):
            return choice.sql
        name = choice.name
        if not self._is_text(name):
            name = names.unused(f"{name}_text", list(self.selected))
            self.selected[name] = self._stage.columns[choice.name]
        return names.backticked(name)


def _level_name(choice: Choice, number: int) -> str:
    return choice.name if isinstance(choice, Column) else f"level_{number}"
