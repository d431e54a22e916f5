"""Small inputs with known answers. Cases that share their settings are segments of one build."""

import json
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from baskets import DIRECT, lines_of, segmented
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession

from benchmarks.synthetic import Bundle, generate_lines

RULES = ("run", "--select", "+basketry__rules", "basketry__itemsets")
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
        warehouse.dbt(*RULES, source=source(segmented(cases)), segment_by="case", **settings)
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
    settings = {**DIRECT, "min_confidence": 1, "max_consequent_length": 0, "segment_by": "case"}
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


def test_fpgrowth_agrees_whatever_rare_items_and_large_segments_are_added(warehouse, source):
    rng = np.random.default_rng(3)
    bundles = [Bundle([1, 5, 9, 13, 17, 21], 0.1), Bundle([2, 5, 30], 0.05)]
    numbers = generate_lines(rng, 700, 1 / (np.arange(60) + 3), 5, bundles)
    baskets = [[f"i{i}" for i in numbers[1][numbers[0] == b]] for b in range(700)]
    cases = {"shop": baskets, "small": baskets[:10], "large": [[f"r{i}"] for i in range(100_000)]}
    lines = segmented(cases)
    warehouse.dbt(*ITEMSETS, source=source(lines), segment_by="case", **{**DIRECT, "min_count": 2})
    found = by_case(warehouse, "itemsets", "items")

    def fpgrowth(baskets):
        query = "select explode(from_json(:baskets, 'array<array<string>>')) as items"
        frame = warehouse.spark.sql(query, {"baskets": json.dumps(baskets)})
        itemsets = FPGrowth(minSupport=1.5 / len(baskets)).fit(frame).freqItemsets.collect()
        return {"".join(sorted(row.items)): row.freq for row in itemsets}

    for case, alone in (("shop", baskets), ("small", baskets[:10])):
        assert {name: row["basket_count"] for name, row in found[case].items()} == fpgrowth(alone)
    whole = {name: row["basket_count"] for name, row in found["(all)"].items()}
    assert whole == fpgrowth(baskets + baskets[:10])
    assert "large" not in found


def test_more_segments_take_no_more_statements(warehouse, source, monkeypatch):
    sent, send = [], SparkSession.sql
    monkeypatch.setattr(
        SparkSession, "sql", lambda spark, sql: sent.append(sql) or send(spark, sql)
    )

    def writes(segments):
        sent.clear()
        cases = {f"store {number} ": ["ABC", "ABC", "AD"] for number in range(segments)}
        warehouse.dbt(*RULES, source=source(segmented(cases)), segment_by="case")
        return sum("insert " in sql for sql in sent)

    assert writes(2) == writes(200) > 0


def test_empty_results_say_why(warehouse, source):
    def notes():
        rows = warehouse.rows("select segment, note from {}run_summary")
        return {row["segment"]: row["note"] for row in rows}

    warehouse.dbt("run", source=source([]))
    assert notes() == {"(all)": "No rules: the source has no lines."}
    for table in ("pairs", "rules"):
        frame = warehouse.spark.table(f"{warehouse.schema}.basketry__{table}")
        assert frame.isEmpty()
        assert "lift" in frame.columns

    cases = {"single": ["A", "B", "A"], "rare": ["CD", "EF"], "weak": ["GH", "GH", "G", "H"]}
    command = ("run", "--select", "+basketry__run_summary")
    warehouse.dbt(*command, source=source(segmented(cases)), segment_by="case", min_confidence=0.9)
    assert "no basket holds two different items" in notes()["single"]
    assert "no pair of items is in 2 baskets" in notes()["rare"]
    assert "none passes basketry_min_confidence" in notes()["weak"]
    assert warehouse.rows("select * from {}rules") == []
