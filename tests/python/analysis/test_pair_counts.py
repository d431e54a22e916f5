"""The short cuts in counting pairs are taken, and find what brute force finds."""

import numpy as np
import pytest
from baskets import segmented
from oracle import Scope

from benchmarks.synthetic import Bundle, generate_lines

ITEMSETS = ("run", "--select", "+basketry__itemsets")


def shop(seed, size, items):
    bundles = [Bundle([1, 5, items - 1], 0.1), Bundle([items - 2, items - 3], 0.2)]
    rng = np.random.default_rng(seed)
    owners, picks = generate_lines(rng, size, 1 / (np.arange(items) + 8), 6, bundles)
    return [frozenset(f"i{i}" for i in picks[owners == basket]) for basket in range(size)]


def itemsets(warehouse, segment):
    rows = warehouse.rows(f"select * from {{}}itemsets where segment = '{segment}'")
    return {frozenset(row["items"]): row["basket_count"] for row in rows}


def test_auto_skips_the_rare_anchors_of_a_segment(warehouse, source):
    stores = {"north": shop(1, 300, 80), "south": shop(2, 150, 60), "kiosk": shop(3, 4, 40)}
    settings = {"max_itemsets": 25}
    warehouse.dbt(*ITEMSETS, source=source(segmented(stores)), segment_by="shop", **settings)

    whole = [basket for baskets in stores.values() for basket in baskets]
    scopes = {name: Scope(found, settings, len(whole)) for name, found in stores.items()}
    scopes["(all)"] = Scope(whole, settings)
    for name, scope in scopes.items():
        assert itemsets(warehouse, name) == scope.itemsets
    (counted,) = warehouse.execute(
        f"select count(*) as pairs from {warehouse.schema}.int_basketry__pair_counts"
    )
    repeated = [len(s) == 2 and n > 1 for scope in scopes.values() for s, n in scope.counts.items()]
    assert counted["pairs"] < sum(repeated)


@pytest.mark.engine("duckdb")
@pytest.mark.parametrize("min_support", ["auto", 0.05])
def test_few_items_are_counted_in_a_grid(warehouse, source, statements, min_support):
    baskets, settings = shop(4, 2000, 25), {"min_support": min_support}
    warehouse.dbt(*ITEMSETS, source=source(segmented({"shop": baskets})), **settings)

    assert any("perfect_ht_threshold" in sql for sql in statements)
    assert itemsets(warehouse, "(all)") == Scope(baskets, settings).itemsets
