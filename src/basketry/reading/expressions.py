"""Translates a flag's Spark SQL to DuckDB, with each column in the type that its use needs."""

import sqlglot
from sqlglot import exp

from basketry.reading import names
from basketry.reading.interface import InputError, flag, listing
from basketry.reading.values import DATE, NUMBER, Values

# Spark casts between text and numbers wherever a use needs it. DuckDB does not.
ON_TEXT = (
    *(exp.Like, exp.ILike, exp.RegexpLike, exp.RegexpExtract, exp.RegexpReplace, exp.RegexpSplit),
    *(exp.Left, exp.Right, exp.Substring, exp.SubstringIndex, exp.SplitPart, exp.StrPosition),
    *(exp.Concat, exp.ConcatWs, exp.DPipe, exp.Upper, exp.Lower, exp.Trim, exp.Length, exp.Pad),
    *(exp.Replace, exp.Translate, exp.StartsWith, exp.EndsWith, exp.Contains, exp.Initcap),
)
ON_NUMBERS = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.IntDiv, exp.Mod, exp.Neg, exp.Abs, exp.Round)


def translate(text: str, option: str, values: Values) -> str:
    columns = list(values.lines.types)
    try:
        tree = sqlglot.parse_one(text, read="spark")
        found = {id(node): names.find(node.name, columns) for node in tree.find_all(exp.Column)}
    except sqlglot.errors.SqlglotError:
        found = {}
    if not found or None in found.values():
        raise InputError(
            f"{flag(option)} {text!r} is not a column, or Spark SQL over the columns. "
            f"They are {listing(columns)}."
        )

    def typed(node: exp.Expr) -> exp.Expr:
        name = found.get(id(node))
        return exp.Var(this=f"({_operand(name, node, values)})") if name else node

    return f"({tree.transform(typed, copy=False).sql(dialect='duckdb')})"


def _operand(name: str, node: exp.Expr, values: Values) -> str:
    use, text = node.parent or node, values.lines.text(name)
    beside = [other for other in use.iter_expressions() if isinstance(other, exp.Literal)]
    is_compared = isinstance(use, exp.Predicate) and bool(beside)
    if use.args.get("format") and isinstance(use, exp.TsOrDsToDate | exp.StrToTime):
        return text
    if values.lines.types[name] == "VARCHAR" or values.is_typed(name, DATE):
        is_numeric = not values.is_typed(name, DATE) and not values.first(
            name, "read_point(text) is null"
        )
        is_dated = names.fits(name, "ordered_at") and not (is_compared and beside[0].is_number)
        if (is_dated or not is_numeric) and values.survey(name, DATE):
            return values.convert(name, DATE) + ("::varchar" if isinstance(use, ON_TEXT) else "")
        if is_dated and is_compared and not isinstance(use, ON_TEXT):
            return values.convert(name, DATE)
    if isinstance(use, ON_TEXT) or (isinstance(use, exp.EQ | exp.NEQ | exp.In) and _any(beside)):
        return text
    if isinstance(use, ON_NUMBERS) or (is_compared and beside[0].is_number):
        return values.convert(name, NUMBER)
    if values.lines.types[name] != "VARCHAR":
        return values.lines.value(name)
    if not values.first(name, "lower(text) not in ('true', 'false')"):
        return f"try_cast({text} as boolean)"
    is_number = not values.first(name, "is_code(text)") and values.survey(name, NUMBER)
    return values.convert(name, NUMBER) if is_number else text


def _any(literals: list[exp.Literal]) -> bool:
    return any(literal.is_string for literal in literals)
