"""What the report knows before it opens any list: its scopes, its words and the run's settings."""

import json
import re
from typing import Any

from basketry.marts import Marts
from basketry.report.parts import query

MAX_SEGMENTS = 500

Row = dict[str, Any]


def read_summary(marts: Marts, segment_name: str | None) -> Row:
    [run] = marts.rows("from run_summary where segment = '(all)' and level = 'item'")
    settings = json.loads(run["settings"])
    [segments] = marts.rows("""
        select
            count(*) as count,
            coalesce(max(customer_count) filter (segment <> '(none)') = 1, false) as are_customers
        from run_summary
        where segment <> '(all)' and level = 'item'
    """)
    # A segment's name may be a customer's id when no segment has a second customer.
    shown_segments = 0 if segments["are_customers"] else MAX_SEGMENTS
    scopes = marts.rows(f"from ({query('scopes')}) where size_rank <= {shown_segments}")
    _withhold_condition(settings, scopes)
    _add_periods(marts, scopes)
    return {
        "scopes": scopes,
        "segment_name": segment_name or _column_name(settings.get("basketry_segment_by")),
        "segments_are_customers": segments["are_customers"],
        "segment_count": segments["count"],
        "period": settings.get("basketry_period") if "rule_trends" in marts else None,
        "settings": {name: value for name, value in settings.items() if value not in (None, [])},
        "built_on": f"{run['built_at']:%Y-%m-%d}",
        "evaluations": _evaluations(marts),
    }


def _column_name(setting: str | None) -> str:
    """The name of a plain or quoted column. An expression has none."""
    plain = re.fullmatch(r'(\w+)|"([^"]+)"|`([^`]+)`', setting or "")
    return plain[plain.lastindex or 0] if plain else "Segment"


def _withhold_condition(settings: Row, scopes: list[Row]) -> None:
    """The run's filter is free SQL, which may list customers by id. The note quotes it too."""
    condition = settings.get("basketry_where")
    if condition:
        settings["basketry_where"] = withheld = "(a condition, given in the run summary table)"
        for scope in scopes:
            scope["note"] = (scope["note"] or "").replace(condition, withheld)


def _add_periods(marts: Marts, scopes: list[Row]) -> None:
    rows = marts.rows(query("periods")) if "rule_trends" in marts else []
    periods = {row["scope_id"]: row["periods"] for row in rows}
    for scope in scopes:
        scope["periods"] = periods.get(scope["scope_id"], [])


def _evaluations(marts: Marts) -> dict[str, list[Row]]:
    measures = {
        "evaluation": "hit_rate as score, test_baskets as tested",
        "offer_evaluation": "recall as score, test_customers as tested",
    }
    return {
        name: marts.rows(f"select method, k, {columns} from {name} order by score desc, method")
        for name, columns in measures.items()
        if name in marts
    }
