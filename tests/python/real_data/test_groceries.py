"""Groceries against R's arules."""

import csv
import math

import pytest
from pytest import approx

ARULES_NAMES = {
    "count": "basket_count",
    "oddsRatio": "odds_ratio",
    "chiSquared": "chi_squared",
    "fishersExactTest": "p_value",
}


def test_rules_and_measures(warehouse, build, shared):
    settings = {"min_support": 0.001, "min_confidence": 0.5, "max_length": 0}
    build("groceries", "+basketry__rules", "+basketry__itemsets", **settings)
    rows = warehouse.rows("select * from {}rules")
    rules = {(frozenset(r["antecedent"]), r["consequent"][0]): r for r in rows}
    with shared("groceries_rules_arules.csv").open() as file:
        reference = list(csv.DictReader(file))
    assert len(rows) == len(rules) == len(reference) == 5668
    for expected in reference:
        rule = rules[frozenset(expected.pop("antecedent").split("|")), expected.pop("consequent")]
        for name, text in expected.items():
            value = math.inf if text in ("NA", "") else float(text)
            wanted = approx(value, rel=1e-6, abs=0) if math.isfinite(value) else None
            assert rule[ARULES_NAMES.get(name, name)] == wanted, name

    totals = "count(*) as itemsets, count_if(is_closed) as closed, count_if(is_maximal) as maximal"
    assert warehouse.rows(f"select {totals} from {{}}itemsets") == [
        {"itemsets": 13492, "closed": 13464, "maximal": 7794}
    ]


@pytest.mark.slow
def test_default_flags(warehouse, build):
    build("groceries", "+basketry__rules")
    flags = "count(*), count_if(is_redundant), count_if(is_significant)"
    (row,) = warehouse.rows(
        f"select {flags}, count_if(is_significant and length = 2) from {{}}rules"
    )
    assert list(row.values()) == [35998, 4084, 30, 30]
    pairs = warehouse.rows("select * from {}rules where is_significant")
    expected = {(r["antecedent_label"], r["consequent_label"]): r["expected_count"] for r in pairs}
    assert ("other vegetables", "whole milk") not in expected
    assert [
        round(expected[pair], 2)
        for pair in [("flour", "sugar"), ("ham", "white bread"), ("berries", "whipped/sour cream")]
    ] == [13.33, 22.11, 42.47]
