"""Translates a flag's Spark SQL to DuckDB, with each column in the type of its values."""

import duckdb
import sqlglot
from sqlglot import exp

from basketry.reading import names
from basketry.reading.interface import InputError, flag, listing
from basketry.reading.values import Values


def translate(text: str, option: str, values: Values) -> str:
    def typed(node: exp.Expr) -> exp.Expr:
        if not isinstance(node, exp.Column):
            return node
        if not (name := names.find(node.name, values.lines.types)):
            raise sqlglot.ParseError(f"{node.name!r} is not among {listing(values.lines.types)}")
        use = node.parent or node
        if use.args.get("format") or isinstance(use, exp.RegexpReplace):
            return exp.Var(this=values.lines.text(name))
        is_computed = isinstance(use, exp.Add | exp.Sub | exp.Mul | exp.Div | exp.Mod)
        is_ordered = isinstance(use, exp.GT | exp.GTE | exp.LT | exp.LTE | exp.Between)
        return exp.Var(this=f"({values.typed(name, is_computed, is_ordered)})")

    try:
        tree = sqlglot.parse_one(text, read="spark").transform(typed, copy=False)
        sql = f"({tree.sql('duckdb', unsupported_level=sqlglot.ErrorLevel.RAISE)})"
        # The setting casts to and from text as Spark does. DuckDB names a function that it lacks.
        values.space.rows(f"set old_implicit_casting = true; describe {values.select(sql)}")
    except (sqlglot.errors.SqlglotError, duckdb.Error) as error:
        found = f"{flag(option)} {text!r} is not a column, or Spark SQL that DuckDB can run"
        raise InputError(f"{found}: {str(error).splitlines()[0]}") from error
    return f"{sql}::boolean" if option == "where" else sql
