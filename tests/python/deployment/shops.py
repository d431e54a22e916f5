"""Two small sources that give their items different codes, and what is right for each."""

import re

from oracle import Scope

BEFORE = ["BCD"] * 3 + ["BC"] * 2 + ["XY"] * 4
AFTER = ["APQ"] * 2 + ["BC"] * 5 + ["XYZ"] * 6
# The fewest models that include a loop and a mart.
ITEMSETS = "--select=+basketry__itemsets"
# The last working table of those, and the mart.
LAST_STEPS = "--select=int_basketry__itemsets basketry__itemsets"


def lines(baskets):
    """The baskets as a relation, which needs neither a file nor a catalog."""
    rows = ", ".join(f"('{n}', '{item}')" for n, basket in enumerate(baskets) for item in basket)
    return f"(select * from (values {rows}) as lines (basket_id, item_id))"


def itemsets_of(baskets):
    counts = Scope([set(basket) for basket in baskets], {}).itemsets
    return sorted((sorted(items), count) for items, count in counts.items())


def rules_of(baskets):
    rules = Scope([set(basket) for basket in baskets], {}).rules()
    return sorted([sorted(a), sorted(c), rule["basket_count"]] for (a, c), rule in rules.items())


def itemsets_in(warehouse, table="{}itemsets"):
    rows = warehouse.rows(f"select items, basket_count from {table}")
    return sorted((sorted(row["items"]), row["basket_count"]) for row in rows)


def rules_in(warehouse):
    rows = warehouse.rows("select antecedent, consequent, basket_count from {}rules")
    return sorted([sorted(a), sorted(c), count] for a, c, count in map(dict.values, rows))


def builds_in(names):
    """The builds that these tables or folders are versions of."""
    return {match[1] for name in names if (match := re.search("__[0-9a-f]{8}_(.{8})", name))}


def folders_in(root):
    return {path.name for path in root.iterdir()}
