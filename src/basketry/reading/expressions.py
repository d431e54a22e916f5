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
NOT_A_NUMBER = "read_point(text) is null"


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

    try:
        tree = tree.transform(typed, copy=False)
        return f"({tree.sql('duckdb', unsupported_level=sqlglot.ErrorLevel.RAISE)})"
    except sqlglot.UnsupportedError as error:
        raise InputError(f"{flag(option)} {text!r} cannot run on DuckDB: {error}.") from error


def _operand(name: str, node: exp.Expr, values: Values) -> str:
    use, text = node.parent or node, values.lines.text(name)
    beside = [other for other in use.iter_expressions() if isinstance(other, exp.Literal)]
    is_compared = isinstance(use, exp.Predicate) and bool(beside)
    if use.args.get("format") and isinstance(use, exp.TsOrDsToDate | exp.StrToTime):
        return text
    if values.lines.types[name] == "VARCHAR" or values.is_typed(name, DATE):
        is_numeric = not (values.is_typed(name, DATE) or values.first(name, NOT_A_NUMBER))
        is_dated = names.fits(name, "ordered_at") and not (is_compared and beside[0].is_number)
        notations = values.survey(name, DATE) if is_dated or not is_numeric else []
        if isinstance(use, ON_TEXT):
            return f"{values.convert(name, DATE)}::varchar" if len(notations) == 1 else text
        if notations or (is_dated and is_compared):
            return values.convert(name, DATE)
    is_matched = isinstance(use, exp.EQ | exp.NEQ | exp.In) and is_compared and beside[0].is_string
    if is_matched or isinstance(use, ON_TEXT):
        return text
    if isinstance(use, ON_NUMBERS) or (is_compared and beside[0].is_number):
        return values.convert(name, NUMBER)
    if values.lines.types[name] != "VARCHAR":
        return values.lines.value(name)
    if not values.first(name, "lower(text) not in ('true', 'false')"):
        return f"try_cast({text} as boolean)"
    is_number = not values.first(name, "is_code(text)") and values.survey(name, NUMBER)
    return values.convert(name, NUMBER) if is_number else text
