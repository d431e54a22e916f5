"""The lists that the report carries, each cut to a size that keeps the page quick.

A file in queries/ selects one list: `scope_id`, the items that a row mentions (`ids`), the figures
to show, and its `place` in the scope. Rows that share a place are kept or cut together.
"""

from importlib.resources import files
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from basketry.marts import Marts

Columns = dict[str, list[Any]]

MAX_ROWS = {
    "items": 200_000,
    "pairs": 200_000,
    "rules": 100_000,
    "bundles": 100_000,
    "next_purchases": 100_000,
    "recommendations": 200_000,
    "alternatives": 200_000,
}
MAX_TREND_POINTS = 2_000_000

_FOR_CHOOSING = ("scope_id", "rule_id", "place", "is_finding", "turn")


def read_parts(marts: Marts, scope_ids: list[str]) -> dict[str, Columns]:
    """Every list by name, for these scopes. A row's `scope` is its index in `scope_ids`."""
    queries = {name: _first_rows(name) for name in MAX_ROWS if name in marts}
    if "rule_trends" in marts:
        queries["rule_trends"] = f"""
            with shown_rules as ({queries["rules"]})
            from ({query("rule_trends")})
            qualify sum(len(baskets)) over (order by turn) <= {MAX_TREND_POINTS}
        """
    parts = {name: _columns(marts, sql, scope_ids) for name, sql in queries.items()}
    return parts | {"names": _names(marts, parts)}


def row_counts(marts: Marts) -> dict[str, dict[str, int]]:
    """The rows of each list's mart by scope, so that the page can say when it has only a part."""
    sql = "select scope_id, count(*) from {} group by scope_id"
    return {
        name: dict(marts.connection.execute(sql.format(name)).fetchall())
        for name in MAX_ROWS
        if name in marts
    }


def query(name: str) -> str:
    return (files("basketry.report") / "queries" / f"{name}.sql").read_text("utf-8")


def _first_rows(name: str) -> str:
    """The whole has first call on half the rows. Then scopes take turns, findings first."""
    return f"""
        with listed as (
            select
                *,
                list_position($scope_ids, scope_id) - 1 as scope,
                scope_id in (select scope_id from run_summary where segment = '(all)') as is_whole
            from ({query(name)})
            where scope is not null
        ),
        called as (
            select * replace (
                is_whole and count(*) over (partition by is_whole order by place, scope)
                    <= {MAX_ROWS[name] // 2} as is_whole
            )
            from listed
        )
        select
            * exclude (is_whole),
            count(*) over (order by is_whole desc, is_finding desc, place, scope) as turn
        from called
        qualify turn <= {MAX_ROWS[name]}
    """


def _columns(marts: Marts, sql: str, scope_ids: list[str]) -> Columns:
    shown = (
        f"select columns(lambda name: name not in {_FOR_CHOOSING}) from ({sql}) order by turn, 1"
    )
    result = marts.connection.sql(shown, params={"scope_ids": scope_ids})
    columns: Columns = result.to_arrow_table().to_pydict()
    return columns


def _names(marts: Marts, parts: dict[str, Columns]) -> Columns:
    """The name and category of every item that a list mentions."""
    mentioned = {item for part in parts.values() for ids in part.get("ids", []) for item in ids}
    names = marts.connection.sql(query("names")).to_arrow_table()
    kept = pc.is_in(names["id"], pa.array(mentioned, names["id"].type))
    columns: Columns = names.filter(kept).to_pydict()
    return columns
