"""Choose what the report carries.

Every part has a cap, so that the page stays quick however large the marts are. Totals travel with
the rows, so that the page can say when it shows only a part. Rows are arrays, and an item is its
index in one list of items, which keeps the file small.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from basketry.marts import Marts, Row, left_out, note

MAX_SEGMENTS = 500
MAX_RULES = 100_000
MAX_RECOMMENDATIONS = 50_000
MAX_TREND_POINTS = 100_000
TRENDS_PER_SCOPE = 25
HEAT_MAP_ITEMS = 16
TOP_ITEMS = 12


class _Items:
    """Numbers the items that the report mentions, in the order it meets them."""

    def __init__(self, marts: Marts) -> None:
        named = "select level, item_id, item_name from items where segment = '(all)'"
        self._names = {(level, item): name for level, item, name in _tuples(marts, named)}
        self._indexes: dict[tuple[str, str], int] = {}

    def index(self, level: str, item_id: str) -> int:
        return self._indexes.setdefault((level, item_id), len(self._indexes))

    def ids_and_names(self) -> list[tuple[str, str]]:
        return [(key[1], self._names.get(key) or key[1]) for key in self._indexes]


def report_data(marts: Marts) -> Row:
    marts.connection.execute("create or replace macro short(x) as printf('%.5g', x)::double")
    _choose_scopes(marts)
    _choose_rules(marts)
    items = _Items(marts)
    parts = {
        "rules": _by_scope(_rules(marts, items)),
        "pairs": _by_scope(_pairs(marts, items)),
        "top_items": _by_scope(_top_items(marts, items)),
        "trends": _by_scope(_trends(marts)),
    }
    scopes = [
        _figures(scope) | {name: part[scope["scope_id"]] for name, part in parts.items()}
        for scope in marts.rows("from shown_scopes order by scope_place")
    ]
    [(segments,)] = _tuples(marts, "select count(distinct segment) - 1 from run_summary")
    return {
        "scopes": scopes,
        "segment_count": segments,
        "recommendations": _recommendations(marts, items),
        "items": items.ids_and_names(),
    }


def _choose_scopes(marts: Marts) -> None:
    """The whole and the largest segments, at every level."""
    marts.connection.execute(f"""
        create or replace table shown_scopes as
        with segments as (
            select segment, max(total_baskets) as size
            from run_summary
            group by segment
            order by segment <> '(all)', size desc, segment
            limit {MAX_SEGMENTS + 1}
        ),
        best as (
            select scope_id, count(*) as rules from ranked_rules where is_best group by scope_id
        )
        select
            run_summary.*,
            coalesce(best.rules, 0) as best_rule_count,
            row_number() over (
                order by segment <> '(all)', segment, level <> 'item', item_count desc, level
            ) as scope_place
        from run_summary
        join segments using (segment)
        left join best using (scope_id)
    """)


def _choose_rules(marts: Marts) -> None:
    """Scopes take turns, best rules first. Segment (all) has first call on half the cap."""
    marts.connection.execute(f"""
        create or replace table shown_rules as
        select
            ranked_rules.*,
            row_number() over (partition by segment order by place, scope_place) as turn
        from ranked_rules
        join (select scope_id, scope_place from shown_scopes) using (scope_id)
        order by (segment = '(all)' and turn <= {MAX_RULES // 2}) desc, place, scope_place
        limit {MAX_RULES}
    """)


def _figures(scope: Row) -> Row:
    columns = [
        *("segment", "level", "total_baskets", "item_count", "revenue", "rule_count"),
        *("best_rule_count", "min_count", "lines_read", "lines_used"),
    ]
    reasons = [str(reason) for reason in left_out(scope)]
    return {column: scope[column] for column in columns} | {
        "left_out": reasons,
        "note": note(scope),
    }


def _rules(marts: Marts, items: _Items) -> Iterator[list[Any]]:
    sql = """
        select
            scope_id, level, antecedent, consequent,
            case
                when is_best then 'best'
                when is_redundant then 'redundant'
                when is_significant is null then 'untested'
                else 'chance'
            end,
            basket_count, short(support), short(confidence), short(lift), short(lift_lower),
            round(consequent_revenue, 2)::double, round(excess_revenue, 2)::double
        from shown_rules
        order by place, scope_id
    """
    for scope_id, level, antecedent, consequent, *measures in _tuples(marts, sql):
        sides = [[items.index(level, item) for item in side] for side in (antecedent, consequent)]
        yield [scope_id, *sides, *measures]


def _pairs(marts: Marts, items: _Items) -> Iterator[list[Any]]:
    """Every pair among the items of the best two-item rules, then of the commonest pairs."""
    sql = f"""
        with places as (
            select scope_id, unnest(antecedent || consequent) as item_id, place
            from shown_rules
            where length = 2
        ),
        paired as (
            select scope_id, item_id, max(basket_count) as baskets
            from pairs
            semi join shown_scopes using (scope_id)
            group by all
        ),
        chosen as (
            select
                scope_id,
                item_id,
                row_number() over (
                    partition by scope_id order by min(place), max(baskets) desc, item_id
                ) as position
            from paired
            left join places using (scope_id, item_id)
            group by scope_id, item_id
            qualify position <= {HEAT_MAP_ITEMS}
        )
        select pairs.scope_id, level, pairs.item_id, other_item_id, basket_count, short(lift)
        from pairs
        join chosen as one on one.scope_id = pairs.scope_id and one.item_id = pairs.item_id
        join chosen as other on other.scope_id = pairs.scope_id and other.item_id = other_item_id
        where one.position < other.position
        order by other.position, one.position, pairs.scope_id
    """
    for scope_id, level, item, other_item, *measures in _tuples(marts, sql):
        yield [scope_id, items.index(level, item), items.index(level, other_item), *measures]


def _top_items(marts: Marts, items: _Items) -> Iterator[list[Any]]:
    sql = f"""
        select scope_id, level, item_id, basket_count, short(support), round(revenue, 2)::double
        from items
        semi join shown_scopes using (scope_id)
        qualify row_number() over (
            partition by scope_id order by basket_count desc, item_id
        ) <= {TOP_ITEMS}
        order by basket_count desc, item_id, scope_id
    """
    for scope_id, level, item, *measures in _tuples(marts, sql):
        yield [scope_id, items.index(level, item), *measures]


def _trends(marts: Marts) -> Iterator[list[Any]]:
    """Whole series for each scope's first rules, until the cap on points is reached."""
    if "rule_trends" not in marts:
        return
    sql = f"""
        with series as (
            select
                rules.scope_id,
                place,
                bool_or(rules.segment = '(all)') as is_all_segments,
                list(
                    (period_start::varchar, trends.basket_count, short(trends.confidence),
                        short(trends.lift))
                    order by period_start
                ) as points
            from shown_rules as rules
            join rule_trends as trends using (rule_id)
            where place <= {TRENDS_PER_SCOPE}
            group by rules.scope_id, place
        )
        select scope_id, place - 1, points
        from series
        qualify sum(len(points)) over (
            order by is_all_segments desc, place, scope_id
        ) <= {MAX_TREND_POINTS}
        order by place, scope_id
    """
    yield from map(list, _tuples(marts, sql))


def _recommendations(marts: Marts, items: _Items) -> Row:
    """Whole lists for the most bought items, until the cap on recommendations is reached."""
    if "recommendations" not in marts:
        return {"item_count": 0, "lists": []}
    sql = f"""
        with lists as (
            select
                scope_id,
                item_id,
                list((recommended_item_id, short(confidence), short(lift), reason) order by rank)
                    as entries
            from recommendations
            group by scope_id, item_id
        )
        select item_id, entries
        from lists
        join items using (scope_id, item_id)
        qualify sum(len(entries)) over (order by basket_count desc, item_id)
            <= {MAX_RECOMMENDATIONS}
        order by basket_count desc, item_id
    """
    lists = [
        [items.index("item", item), [[items.index("item", to), *rest] for to, *rest in entries]]
        for item, entries in _tuples(marts, sql)
    ]
    [(item_count,)] = _tuples(marts, "select count(distinct item_id) from recommendations")
    return {"item_count": item_count, "lists": lists}


def _tuples(marts: Marts, sql: str) -> list[tuple[Any, ...]]:
    return marts.connection.execute(sql).fetchall()


def _by_scope(rows: Iterator[list[Any]]) -> defaultdict[str, list[list[Any]]]:
    grouped = defaultdict(list)
    for scope_id, *row in rows:
        grouped[scope_id].append(row)
    return grouped
