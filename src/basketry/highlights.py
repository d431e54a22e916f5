"""What a run shows first, as plain text, for the terminal and the notebook alike."""

from dataclasses import dataclass

from basketry.marts import Marts, Row

ROWS_SHOWN = 10
LONGEST_NAME = 120

NO_BUNDLES = (
    "No group of products is bought together more often than chance and basket size explain. "
    "These are the strongest rules: take them as hints, since they could be chance."
)


@dataclass(frozen=True)
class Listing:
    """A small table. Each row holds its names, then its figures."""

    title: str
    names: list[str]
    figures: list[str]
    rows: list[list[str]]
    is_doubtful: bool = False


def headline(marts: Marts) -> tuple[str, str]:
    """The size of the data, and what was found in it."""
    summary = marts.summary()
    size = (
        f"{counted(summary['total_baskets'], 'basket')}, {counted(summary['item_count'], 'item')}"
    )
    if summary["customer_count"]:
        size += f", {counted(summary['customer_count'], 'customer')}"
    if summary["revenue"] is not None:
        size += f", revenue {summary['revenue']:,.2f}"
    found = counted(summary["rule_count"], "rule")
    if summary["rule_count"]:
        found += (
            f", each in at least {counted(summary['min_count'], 'basket')};"
            f" {marts.best_rule_count():,} significant and not redundant;"
            f" {counted(summary['bundle_count'], 'bundle')}"
        )
    return size, found


def findings(marts: Marts) -> Listing | None:
    """The best bundles or, where there is none, the strongest rules as hints."""
    if bundles := marts.top_bundles(ROWS_SHOWN):
        return _bundles(bundles)
    if rules := marts.top_rules(ROWS_SHOWN):
        return _hints(rules)
    return None


def evaluation(marts: Marts) -> Listing | None:
    if not (methods := marts.evaluation()):
        return None
    tested = counted(methods[0]["test_baskets"], "basket")
    formats = {"hit_rate": ".1%", "ndcg": ".3f", "mrr": ".3f", "catalog_coverage": ".1%"}
    return Listing(
        f"Top {methods[0]['k']} recommendations, tested on {tested}",
        ["Method"],
        ["Hit rate", "NDCG", "MRR", "Coverage"],
        [[method["method"], *_figures(method, formats)] for method in methods],
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _bundles(bundles: list[Row]) -> Listing:
    columns = {
        "basket_count": ("Baskets", ","),
        "customer_count": ("Customers", ","),
        "adjusted_lift": ("Lift", ",.2f"),
        "adjusted_lift_lower": ("At least", ",.2f"),
        "revenue": ("Revenue", ",.0f"),
    }
    headers, formats = _filled(columns, bundles)
    rows = [[" + ".join(map(_short, b["item_names"])), *_figures(b, formats)] for b in bundles]
    return Listing("Best bundles (lift allows for basket size)", ["Bought together"], headers, rows)


def _hints(rules: list[Row]) -> Listing:
    columns = {
        "basket_count": ("Baskets", ","),
        "confidence": ("Conf.", ".1%"),
        "adjusted_lift": ("Lift", ",.2f"),
        "consequent_revenue": ("Revenue", ",.0f"),
    }
    headers, formats = _filled(columns, rules)
    rows = [
        [
            _short(rule["antecedent_label"]),
            _short(rule["consequent_label"]),
            *_figures(rule, formats),
        ]
        for rule in rules
    ]
    return Listing(NO_BUNDLES, ["Baskets with", "also hold"], headers, rows, is_doubtful=True)


def _filled(
    columns: dict[str, tuple[str, str]], rows: list[Row]
) -> tuple[list[str], dict[str, str]]:
    """The headers and formats of the columns that have any value."""
    kept = [name for name in columns if any(row[name] is not None for row in rows)]
    return [columns[name][0] for name in kept], {name: columns[name][1] for name in kept}


def _figures(row: Row, formats: dict[str, str]) -> list[str]:
    return ["" if row[name] is None else format(row[name], spec) for name, spec in formats.items()]


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 3] + "..."
