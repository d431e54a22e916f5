"""Significance, trends and comparisons on data whose truth is known."""

from datetime import datetime, timedelta

import numpy as np
import pytest
from baskets import lines_of, segmented

RULES = ("run", "--select", "+basketry__rules")
pytestmark = pytest.mark.slow_on_spark
ITEMS = [f"i{number}" for number in range(40)]


def filled(rng, size, given=(), items=ITEMS):
    """A basket of a given size: popular items are likelier, and no item goes with any other."""
    popularity = 1 / (np.arange(len(items)) + 4)
    others = rng.choice(items, size - len(given), replace=False, p=popularity / popularity.sum())
    return [*given, *others]


def three_way(rng, sizes):
    """C comes with both A and B or with neither, so no two of them go together."""
    baskets = []
    for _ in range(3000):
        a, b = rng.random(2) < 0.5
        c = (a == b) ^ (rng.random() < 0.2)
        given = [item for item, is_bought in zip("ABC", (a, b, c), strict=True) if is_bought]
        baskets.append(filled(rng, max(rng.choice(sizes), len(given)), given))
    return baskets


def habitual(rng, prefix):
    """Customers who each repeat a few favourites of their own, which nobody else links."""
    lines = []
    for customer in range(80):
        favourites = rng.choice(ITEMS, 3, replace=False)
        visits = [
            {*favourites[rng.random(3) < 0.8], *filled(rng, 2)} for _ in range(rng.geometric(0.06))
        ]
        lines += lines_of(visits, f"{prefix} {customer}:", shop=prefix, card=f"{prefix} {customer}")
    return lines


@pytest.fixture(scope="module")
def significant(warehouse, source):
    rng = np.random.default_rng(4)
    cases = {
        f"sizes {seed}:": [filled(rng, rng.choice([1, 2, 3, 18])) for _ in range(600)]
        for seed in range(20)
    }
    cases["pair"] = [filled(rng, 5, "AB" if rng.random() < 0.1 else "") for _ in range(1000)]
    cases |= {"small three-way": three_way(rng, [2, 3]), "large three-way": three_way(rng, [9, 14])}
    lines = [line for seed in range(20) for line in habitual(rng, f"habits {seed}")]
    warehouse.dbt(
        *RULES,
        source=source(lines + segmented(cases)),
        segment_by="shop",
        customer_id="card",
        min_support=0.02,
    )
    found = {line["shop"]: [] for line in lines} | {case: [] for case in [*cases, "(all)"]}
    for row in warehouse.rows("select * from {}rules where is_significant or p_value < 1e-9"):
        found[row["segment"]].append(row)
    return found


def names(rules):
    return {
        "".join(r["antecedent"]) + ">" + r["consequent"][0] for r in rules if r["is_significant"]
    }


@pytest.mark.parametrize("kind", ["sizes", "habits"])
def test_what_only_looks_like_an_association(significant, kind):
    shops = [rules for case, rules in significant.items() if case.startswith(kind)]
    assert len(shops) == 20
    assert all(shops), "Fisher's test alone should be fooled in every shop"
    assert sum(bool(names(rules)) for rules in shops) <= 1


def test_a_planted_pair_is_found_without_bystanders(significant):
    assert names(significant["pair"]) == {"A>B", "B>A"}


@pytest.mark.parametrize("case", ["small three-way", "large three-way"])
def test_a_three_way_effect_is_found(significant, case):
    assert {name for name in names(significant[case]) if len(name) == 4} == {"AB>C", "AC>B", "BC>A"}


def test_trends_and_differences_are_those_planted(warehouse, source):
    rng, lines = np.random.default_rng(8), []
    for number, time in enumerate(np.sort(rng.random(6000))):
        shop = f"shop {rng.integers(5)}"
        # The data ends a few hours into a month, in which every basket holds the steady pair.
        shares = {"AB": 0.2 * time, "CD": 0.2 * (1 - time), "EF": 0.1 if time < 0.999 else 1}
        shares |= {"G": 0.2, "H": 0.05, "GH": 0.2 * (shop == "shop 0")}
        given = {item for items, p in shares.items() if rng.random() < p for item in items}
        sold_at = datetime(2026, 1, 1) + timedelta(days=181.2 * time)
        lines += lines_of([{*given, *filled(rng, 3)}], f"{number}:", shop=shop, sold_at=sold_at)
    settings = {"segment_by": "shop", "ordered_at": "sold_at", "period": "month", "max_length": 2}
    warehouse.dbt(*RULES, source=source(lines), min_support=0.02, **settings)

    rules = warehouse.rows("select * from {}rules where is_significant")
    pairs = [("".join(sorted(rule["antecedent"] + rule["consequent"])), rule) for rule in rules]
    trends = {(pair, rule["trend"]) for pair, rule in pairs if rule["segment"] == "(all)"}
    assert trends - {("GH", None)} == {("AB", "rising"), ("CD", "falling"), ("EF", None)}
    different = {(pair, rule["segment"]) for pair, rule in pairs if rule["differs_from_whole"]}
    assert different == {("GH", "shop 0")}


def test_an_item_that_takes_up_the_top_rules_by_money_is_named(warehouse, source):
    rng = np.random.default_rng(2)
    posted = [filled(rng, 3, ["POST"], [f"gift {n}" for n in range(12)]) for _ in range(1500)]
    lines = lines_of(posted + [filled(rng, 3) for _ in range(6000)])
    lines = [{**line, "paid": 18 if line["item_id"] == "POST" else 1} for line in lines]
    command = "run", "--select", "+basketry__run_summary"
    warehouse.dbt(*command, source=source(lines), amount="paid", min_confidence=0.9, max_length=2)
    (summary,) = warehouse.rows("select * from {}run_summary")
    assert '"POST" is in 12 of the top 12 rules by money' in summary["note"]
    assert "leave it out with basketry_exclude_items" in summary["note"]


def test_a_regular_is_not_taken_for_a_tills_default(warehouse, source):
    rng = np.random.default_rng(6)
    lines = lines_of([["cigars", "racing post"]] * 200, "regular", card="regular")
    lines += lines_of([filled(rng, 3) for _ in range(500)], "till", card="0000")
    for number in range(600):
        lines += lines_of([filled(rng, 3) for _ in range(3)], f"{number}:", card=str(number))
    command = "run", "--select", "+basketry__run_summary"
    warehouse.dbt(*command, source=source(lines), customer_id="card")
    (summary,) = warehouse.rows("select * from {}run_summary")
    assert (summary["customer_count"], summary["significant_rule_count"]) == (601, 0)
    assert "1 customer id on 500 baskets" in summary["note"]
