"""Totals from MLlib, PyFIM and arules, and the quality of the recommendations."""

import pytest

# test_engines_agree.py holds Spark to the same tables.
pytestmark = [pytest.mark.slow, pytest.mark.engine("duckdb")]
QUANTITY = {"quantity": "quantity"}


@pytest.mark.parametrize(
    ("name", "settings", "itemsets"),
    [
        ("retail", {"min_support": 0.001}, 7589),
        ("online_retail", {"min_support": 0.01}, 1087),
        ("online_retail", {"min_support": 0.01, **QUANTITY}, 1840),
        ("complete_journey", {"min_support": 0.0001}, 118404),
        ("t10i4d100k", {"min_support": 0.00025}, 96959),
        ("chess", {"min_support": 0.6}, 254944),
        ("mushroom", {"min_support": 0.1}, 574431),
    ],
)
def test_itemsets_of_every_length(warehouse, build, name, settings, itemsets):
    build(name, "+basketry__itemsets", max_length=0, **settings)
    assert warehouse.rows("select count(*) as n from {}itemsets") == [{"n": itemsets}]


@pytest.mark.parametrize(
    ("name", "settings", "auto", "hit_rate"),
    [
        ("groceries", {}, (6, 19087), 0.95 * 0.428),
        ("retail", {}, (35, 19406), 0.95 * 0.326),
        ("online_retail", QUANTITY, (92, 19577), 0.95 * 0.374),
        ("complete_journey", QUANTITY, (28, 19280), 0.95 * 0.156),
        ("chess", {}, (421, 19990), None),
        ("mushroom", {}, None, None),
        ("t10i4d100k", {}, None, None),
    ],
)
def test_default_thresholds(warehouse, build, name, settings, auto, hit_rate):
    build(name, evaluate=bool(hit_rate), **settings)
    (summary,) = warehouse.rows("select * from {}run_summary")
    (longer,) = warehouse.rows("select count(*) as n from {}itemsets where length > 1")
    assert summary["rule_count"] > 0
    assert (summary["min_count"], longer["n"]) == auto if auto else longer["n"] <= 20000
    if hit_rate:
        measured = {row["method"]: row for row in warehouse.rows("select * from {}evaluation")}
        print(name, {method: round(row["hit_rate"], 4) for method, row in measured.items()})
        assert measured["basketry"]["hit_rate"] >= hit_rate
        assert max(measured, key=lambda method: measured[method]["hit_rate"]) == "basketry"


def test_levels(warehouse, build):
    build("groceries", "+basketry__itemsets", min_support=0.01, levels=["level2", "level1"])
    query = (
        "select level, count(*) as n from {}itemsets where level != 'item' group by 1 order by 1"
    )
    assert [tuple(row.values()) for row in warehouse.rows(query)] == [
        ("level1", 146),
        ("level2", 509),
    ]


def test_a_segment(warehouse, build):
    countries = "if(country = 'Germany', country, 'elsewhere')"
    build(
        "online_retail", "+basketry__itemsets", min_support=0.02, segment_by=countries, **QUANTITY
    )
    (germany,) = warehouse.rows(
        "select count(*) as itemsets, max(round(basket_count / support)) as baskets"
        " from {}itemsets where segment = 'Germany'"
    )
    assert germany == {"itemsets": 897, "baskets": 457}
