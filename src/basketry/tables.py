"""The marts by name: which settings turn each on, and the order of its rows."""

from collections.abc import Mapping
from typing import NamedTuple

# The only mart with customer ids. It never reaches a report.
PERSONAL = "customer_offers"

# These rules come first. The others follow, so that a scope with none still shows something.
IS_BEST = "coalesce(is_significant and not is_redundant, false)"


class Table(NamedTuple):
    order: str
    """Within a scope: the most useful rows first, and never a tie."""
    needs: tuple[str, ...] = ()


_VISITS = ("customer_id", "ordered_at")

TABLES = {
    "items": Table("basket_count desc, item_id"),
    "pairs": Table("basket_count desc, item_id, other_item_id"),
    "itemsets": Table("length, basket_count desc, items"),
    "bundles": Table("adjusted_lift_lower desc, basket_count desc, items"),
    "rules": Table(
        f"{IS_BEST} desc, is_redundant, adjusted_lift_lower desc, lift_lower desc,"
        " basket_count desc, rule_id"
    ),
    "rule_items": Table("rule_id, side, item_id"),
    "rule_trends": Table("rule_id, period_start", ("period",)),
    "recommendations": Table("item_id, rank"),
    "evaluation": Table("hit_rate desc, method", ("evaluate",)),
    "next_purchases": Table("adjusted_lift_lower desc, item_id, next_item_id", _VISITS),
    PERSONAL: Table("customer_id, rank", _VISITS),
    "alternatives": Table("item_id, rank", ("customer_id", "levels")),
    "offer_evaluation": Table("recall desc, method", (*_VISITS, "evaluate")),
    "run_summary": Table("scope_id"),
}

MODELS = {name: f"basketry__{name}" for name in TABLES}


def turned_on(settings: Mapping[str, object]) -> list[str]:
    """The marts that these settings, named without their prefix, ask for."""
    return [name for name, table in TABLES.items() if all(map(settings.get, table.needs))]
