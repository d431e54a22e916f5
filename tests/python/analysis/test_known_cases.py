"""Small inputs with known answers. Cases that share their settings are segments of one build."""

import math
from collections import Counter
from decimal import Decimal
from itertools import combinations

import numpy as np
import pyarrow as pa
import pytest
from baskets import DIRECT, lines_of, segmented
from oracle import Scope

from benchmarks.synthetic import Bundle, generate_lines

RULES = ("run", "--select", "+basketry__rules", "+basketry__itemsets")
ITEMSETS = ("run", "--select", "+basketry__itemsets")


def by_case(warehouse, table, *columns):
    """{case: {"AB" or "A>B": row}}"""
    cases = {}
    for row in warehouse.rows(f"select * from {{}}{table}"):
        name = ">".join("".join(row[column]) for column in columns)
        cases.setdefault(row["segment"], {})[name] = row
    return cases


class TestExactThresholds:
    @pytest.fixture(scope="class")
    @classmethod
    def found(cls, warehouse, source):
        cases = {
            "support": ["AB"] * 7 + ["C"] * 18,
            "confidence": ["AB"] * 4 + ["A", "C"],
            "triple": ["ABC"] * 2,
            "redundant": ["ABC"] * 2 + ["D"] * 2,
            "maximal": ["AB", "AC", "C"],
        }
        settings = {**DIRECT, "min_support": 0.28, "min_confidence": 0.8}
        warehouse.dbt(*RULES, source=source(segmented(cases)), segment_by="shop", **settings)
        rules = by_case(warehouse, "rules", "antecedent", "consequent")
        return by_case(warehouse, "itemsets", "items"), rules

    def test_support_is_not_rounded_up(self, found):
        assert set(found[0]["support"]) == {"A", "B", "AB", "C"}

    def test_confidence_is_inclusive(self, found):
        assert set(found[1]["confidence"]) == {"A>B", "B>A"}

    def test_one_item_consequents(self, found):
        assert len(found[1]["triple"]) == 9

    def test_redundant(self, found):
        rules = found[1]["redundant"]
        assert (rules["AB>C"]["is_redundant"], rules["A>C"]["is_redundant"]) == (True, False)

    def test_maximal(self, found):
        itemsets = found[0]["maximal"].items()
        assert {s: r["basket_count"] for s, r in itemsets if r["is_maximal"]} == {"AB": 1, "AC": 1}


def test_full_confidence_wide_consequents_and_a_filter(warehouse, source):
    cases = {"certain": ["AB", "AB", "B"], "triple": ["ABC"] * 2, "filtered": ["ABD", "ABD", "C"]}
    settings = {**DIRECT, "min_confidence": 1, "max_consequent_length": 0, "segment_by": "shop"}
    warehouse.dbt(*RULES, source=source(segmented(cases)), consequent_in=list("ABC"), **settings)
    rules = by_case(warehouse, "rules", "antecedent", "consequent")
    assert {name: rule["conviction"] for name, rule in rules["certain"].items()} == {"A>B": None}
    assert len(rules["triple"]) == 12
    assert set(rules["filtered"]) == {"A>B", "B>A", "D>A", "D>B", "D>AB", "AD>B", "BD>A"}
    assert {(r["total_baskets"], r["lift"]) for r in rules["filtered"].values()} == {(3, 1.5)}


def test_one_wide_basket(warehouse, source):
    lines = lines_of([range(28)])
    warehouse.dbt(*ITEMSETS, source=source(lines), **{**DIRECT, "max_length": 3})
    assert warehouse.rows("select count(*) as n from {}itemsets") == [{"n": 3682}]


def test_all_subsets_with_doubled_lines(warehouse, source):
    warehouse.dbt(*ITEMSETS, source=source(lines_of(combinations(range(20), 4)) * 2), **DIRECT)
    rows = warehouse.rows("select length, basket_count from {}itemsets")
    assert Counter((row["length"], row["basket_count"]) for row in rows) == {
        (1, 969): 20,
        (2, 153): 190,
        (3, 17): 1140,
        (4, 1): 4845,
    }


@pytest.mark.slow_on_spark
def test_rare_items_and_large_segments_change_nothing(warehouse, source):
    rng = np.random.default_rng(3)
    bundles = [Bundle([1, 5, 9, 13, 17, 21], 0.1), Bundle([2, 5, 30], 0.05)]
    numbers = generate_lines(rng, 700, 1 / (np.arange(60) + 3), 3, bundles)
    baskets = [[f"i{i}" for i in numbers[1][numbers[0] == b]] for b in range(700)]
    cases = {"shop": baskets, "small": baskets[:10], "large": [[f"r{i}"] for i in range(100_000)]}
    lines = segmented(cases)
    warehouse.dbt(*ITEMSETS, source=source(lines), segment_by="shop", **{**DIRECT, "min_count": 2})
    found = by_case(warehouse, "itemsets", "items")

    def counted(baskets):
        itemsets = Scope(list(map(frozenset, baskets)), {**DIRECT, "min_count": 2}).itemsets
        return {"".join(sorted(itemset)): count for itemset, count in itemsets.items()}

    for case, alone in (("shop", baskets), ("small", baskets[:10])):
        assert {name: row["basket_count"] for name, row in found[case].items()} == counted(alone)
    whole = {name: row["basket_count"] for name, row in found["(all)"].items()}
    assert whole == counted(baskets + baskets[:10])
    assert "large" not in found


@pytest.mark.slow_on_spark
def test_more_segments_take_no_more_statements(warehouse, source, statements):
    def writes(segments):
        statements.clear()
        cases = {f"store {number} ": ["ABC", "ABC", "AD"] for number in range(segments)}
        warehouse.dbt(*ITEMSETS, source=source(segmented(cases)), segment_by="shop")
        return sum("create table" in sql for sql in statements)

    assert writes(2) == writes(200) > 0


def test_empty_results_say_why(warehouse, source):
    cases = {"single": ["A", "B", "A"], "rare": ["CD", "EF"], "weak": ["GH", "GH", "G", "H"]}
    command = ("run", "--select", "+basketry__run_summary", "+basketry__rules")
    warehouse.dbt(*command, source=source(segmented(cases)), segment_by="shop", min_confidence=0.9)
    notes = {row["segment"]: row["note"] for row in warehouse.rows("select * from {}run_summary")}
    assert "no basket holds two different items" in notes["single"]
    assert "no pair of items is in 2 baskets or more. Lower basketry_min_count" in notes["rare"]
    assert "none passes basketry_min_confidence" in notes["weak"]
    assert warehouse.rows("select lift from {}rules") == []


def test_only_one_item_baskets_are_no_error(warehouse, source):
    warehouse.dbt("run", source=source(lines_of("ABA")))
    assert warehouse.rows("select lift from {}pairs union all select lift from {}rules") == []
    assert "no basket holds two" in warehouse.rows("select note from {}run_summary")[0]["note"]


@pytest.mark.slow_on_spark
def test_when_auto_finds_nothing_the_advice_can_help(warehouse, source):
    lines = lines_of([[f"i{n}" for n in range(50)]] * 10 + [["beer", "chips"]] * 9)
    warehouse.dbt("run", "--select", "+basketry__run_summary", source=source(lines))
    (summary,) = warehouse.rows("select * from {}run_summary")
    assert (summary["min_count"], summary["rule_count"]) == (11, 0)
    assert "Raise basketry_max_itemsets, or leave out large baskets" in summary["note"]
    assert "basketry_min_count" not in summary["note"]


def test_numeric_ids_and_segments_in_any_case(warehouse, source):
    numbers = [1.0, 1e7, 4006381333931.0, 2.5]
    lines = {
        "basket_id": [1.0, 1.0, 2.0, 2.0, 2.0, math.nan],
        "item_id": [*numbers, math.nan, 1.0],
        "code": pa.array([*map(Decimal, numbers), None, None], pa.decimal128(20, 1)),
        "aisle": ["Dairy", "DAIRY", "Dairy", "dairy", None, None],
        "paid": pa.array([129.99] * 6, pa.float32()),
        "shop": ["North", "NORTH", "North", "north", "North", "North"],
        "word": ["ΟΔΟΣ", "οδος", "İ", "i̇", None, None],
    }
    settings = {"levels": ["aisle", "code", "word"], "segment_by": "shop", "ignore_case": True}
    command = ("run", "--select", "+basketry__items", "+basketry__run_summary")
    warehouse.dbt(*command, source=source(lines), amount="paid", **settings)
    assert warehouse.rows(
        "select distinct category, revenue from {}items where level = 'item'"
    ) == [{"category": "Dairy", "revenue": Decimal("129.99")}]
    ids = ["1", "10000000", "2.5", "4006381333931"]
    query = "select level, item_id from {}items where segment = 'North' order by 1, 2"
    assert [tuple(row.values()) for row in warehouse.rows(query)] == [
        ("aisle", "Dairy"),
        *((level, id) for level in ("code", "item") for id in ids),
        *(("word", word) for word in ("i̇", "ΟΔΟΣ")),
    ]
    columns = "segment, total_baskets, lines_without_basket_id, lines_without_item_id"
    rows = warehouse.rows(f"select {columns} from {{}}run_summary where level = 'item' order by 1")
    assert [tuple(row.values()) for row in rows] == [("(all)", 2, 1, 1), ("North", 2, 1, 1)]
