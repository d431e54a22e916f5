"""Writes the SQL for the Parquet file. Expressions run here, away from dbt's templates."""

import re
from dataclasses import replace
from statistics import mode

from basketry.reading import names
from basketry.reading.evidence import filled
from basketry.reading.interface import InputError, ReadOptions, flag
from basketry.reading.sources import literal
from basketry.reading.staging import Lines, quoted
from basketry.reading.values import Values

MEASURES = {"quantity": "number", "amount": "number", "price": "number", "ordered_at": "date"}
OPTIONS = {"price": "amount", "is_wanted": "where"}
MAY_BE_A_RETURN = r"regexp_matches(text, '[-\x{2212}(]|^\D*0[^1-9]*$')"
GUEST = re.compile(r"(0+|-1)(\.0)?|guest|anonymous|unknown|walk.?in( customer)?", re.IGNORECASE)


def fill_orders(lines: Lines, options: ReadOptions) -> Lines:
    """Shopify writes an order's status and address on its first line only. A total stays there."""
    columns = list(lines.types) if lines.types.keys() >= names.SHOPIFY else []
    used = {name for text in options.columns() for name in names.mentioned(text, columns)}
    used -= set(names.mentioned(options.amount or "", columns))
    fill = "ifnull({0}, any_value({0}) over (partition by _Name)) as {0}"
    values = ", ".join(fill.format(quoted(name)) for name in used if "Lineitem" not in name)
    query = f"select * replace ({values}) from ({lines.query}) order by row"
    return replace(lines, query=query) if values else lines


def output_query(roles: dict[str, str], values: Values) -> str:
    """A column for each role. `roles` is brought up to date with what could be read."""
    for role in [role for role in MEASURES if roles.get(role) in values.lines.types]:
        values.survey(roles[role], MEASURES[role])
    columns = {role: _column(role, name, values) for role, name in roles.items()}
    if columns.get("ordered_at") == "":
        # Dates in a doubtful order still tell days apart.
        roles["day"], columns["day"] = roles["ordered_at"], values.lines.text(roles["ordered_at"])
    if (price := columns.pop("price", "")) and (quantity := columns.get("quantity", "1")):
        columns["amount"] = f"{quantity}::double * {price}"
        roles["amount"] = " * ".join(roles[role] for role in ("quantity", "price") if role in roles)
    for role in [role for role in roles if not columns.get(role)]:
        del roles[role]
    return values.select("row, " + ", ".join(f"{columns[role]} as {role}" for role in roles))


def _column(role: str, name: str, values: Values) -> str:
    """Empty for a guessed column that cannot be read."""
    lines, option = values.lines, OPTIONS.get(role, re.sub(r"_\d+", "", role))
    if name not in lines.types or role == "is_wanted":
        # sqlglot is slow to import, and most runs have no expression.
        from basketry.reading.expressions import translate

        sql = translate(name, option, values)
        return sql if role in MEASURES or role == "is_wanted" else f"cell({sql}::varchar)"
    if role in MEASURES:
        try:
            return values.convert(name, MEASURES[role])
        except InputError as error:
            # Without the quantity, returns would count as purchases.
            alters_counts = role == "quantity" and values.first(name, MAY_BE_A_RETURN)
            if getattr(values.options, option) or alters_counts:
                raise InputError(f"{error}\nTo do without it, pass {flag(option)} none.") from error
            lines.space.choices.append(f"Not used for {flag(option)}: {error}")
            return ""
    text, guest = lines.text(name), mode(filled(lines.sample[name]) or [""])
    if role == "customer" and GUEST.fullmatch(guest):
        lines.space.choices.append(f"Customer {guest!r} is a guest, and left blank (--customer)")
        return f"real_id(nullif({text}, {literal(guest)}))"
    if lines.types[name] in ("INTEGER", "BIGINT"):
        return quoted(name)
    return f"real_id({text})" if option in ("basket", "customer") else f"one_spelling({text})"
