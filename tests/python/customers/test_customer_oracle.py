"""Every customer table against the oracle, on synthetic visits."""

from collections import defaultdict

import pytest
from customers import visit_oracle as oracle
from customers.visit_lines import AISLES, MAPPED, random_visits
from pytest import approx

MIN_COUNT, TOP_N = 12, 6
LINES = random_visits(seed=1)
BASKETS = oracle.baskets_of(LINES)
STOCK = [f"item {n}" for n in (3, 20, 21, 22, 33, 34, 35, 41)]
MARTS = ["items", "next_purchases", "customer_offers", "alternatives", "offer_evaluation"]
WHOLE = "segment = '(all)' and level = 'item'"


@pytest.fixture(scope="module")
def settings(source):
    return {
        **MAPPED,
        "source": source(LINES),
        "amount": "amount",
        "levels": ["aisle"],
        "segment_by": "store",
        "min_support": 0,
        "min_count": MIN_COUNT,
        "max_length": 1,
        "top_n": TOP_N,
        "evaluate": True,
    }


@pytest.fixture(scope="module")
def built(warehouse, settings):
    selection = [f"+basketry__{mart}" for mart in MARTS]
    warehouse.dbt("build", "--indirect-selection=cautious", "--select", *selection, **settings)
    return warehouse


def lists(rows, key):
    found = defaultdict(list)
    for row in sorted(rows, key=lambda row: row["rank"]):
        found[row[key]].append(row)
        assert row["rank"] == len(found[row[key]])
    return found


def test_next_purchases_in_every_scope(built):
    scopes = {}
    for segment in ("(all)", "north", "south"):
        lines = [line for line in LINES if segment in ("(all)", line["store"])]
        scopes[segment, "item"] = oracle.baskets_of(lines)
        scopes[segment, "aisle"] = oracle.baskets_of(lines, "aisle")
    comparisons = sum(oracle.comparisons(baskets, MIN_COUNT) for baskets in scopes.values())
    expected = {
        (*scope, *pair): row
        for scope, baskets in scopes.items()
        for pair, row in oracle.next_purchases(baskets, MIN_COUNT, comparisons).items()
    }
    rows = built.rows("select * from {}next_purchases")
    actual = {(r["segment"], r["level"], r["item_id"], r["next_item_id"]): r for r in rows}

    assert actual.keys() == expected.keys()
    for key, row in expected.items():
        assert {column: actual[key][column] for column in row} == approx(row), key
    assert any(row["reverse_count"] < MIN_COUNT for row in rows)
    planted = actual["(all)", "item", "item 9", "item 30"]
    assert planted["is_significant"] and planted["is_one_way"]


def assert_offers(rows, stock):
    scores, visits = oracle.offer_scores(BASKETS), oracle.histories(BASKETS)
    sales, actual = oracle.sales(BASKETS), lists(rows, "customer_id")
    assert actual.keys() == visits.keys()
    for customer, offers in actual.items():
        best = oracle.top({item: scores[customer][item] for item in stock}, TOP_N)
        assert [offer["item_id"] for offer in offers] == best
        for item, offer in zip(best, offers, strict=True):
            times = [visit.at for visit in visits[customer] if item in visit.items]
            if not times:
                reason = f"new to them; in {sales[item]:,} of all {len(BASKETS):,} baskets"
            elif len(visits[customer]) == 1:
                reason = "bought on their only visit"
            else:
                reason = f"bought on {len(times)} of their {len(visits[customer])} visits"
            assert offer["score"] == approx(scores[customer][item], abs=1e-7)
            assert (offer["is_repeat"], offer["reason"]) == (bool(times), reason)
            assert offer["last_bought_at"] == (times[-1] if times else None)
    assert {row["is_repeat"] for row in rows} == {True, False}


def test_offers(built):
    assert_offers(built.rows("select * from {}customer_offers"), oracle.sales(BASKETS))


def assert_evaluation(rows):
    tested, recalls = oracle.recalls(BASKETS, TOP_N)
    assert {row["method"]: row["recall"] for row in rows} == approx(recalls, abs=1e-6)
    assert {(row["k"], row["test_customers"]) for row in rows} == {(TOP_N, tested)}


def test_evaluation(built):
    assert_evaluation(built.rows("select * from {}offer_evaluation"))


def test_alternatives(built):
    rows = built.rows("select * from {}alternatives")
    actual = {
        item: [(r["alternative_item_id"], r["shared_customer_count"], r["share"]) for r in ranked]
        for item, ranked in lists(rows, "item_id").items()
    }
    assert actual == oracle.alternatives(BASKETS, AISLES, TOP_N)
    assert "item 41" in actual, "an item sold once has alternatives too"
    assert all(row["is_exhaustive"] and row["category"] == AISLES[row["item_id"]] for row in rows)


def test_customer_columns_of_items(built):
    buyers = oracle.buyers(BASKETS)
    rows = built.rows("select * from {}items where " + WHOLE)
    assert {row["item_id"] for row in rows} == oracle.sales(BASKETS).keys()
    for row in rows:
        item = row["item_id"]
        held = [basket for basket in BASKETS if item in basket.items]
        rivals = [buyers[x] for x in buyers if x != item and AISLES[x] == AISLES[item]]
        exclusive = len(buyers[item].difference(*rivals)) if AISLES[item] else None
        assert row["customer_count"] == len({basket.customer or basket.id for basket in held})
        assert row["basket_revenue"] == sum(basket.amount for basket in held)
        assert row["exclusive_customer_count"] == exclusive


@pytest.mark.engine("duckdb")
def test_lists_stay_full_under_recommendable(built, settings, source):
    stock = source([{"item_id": item} for item in [*STOCK, "never sold"]])
    alternatives = "select item_id, rank, alternative_item_id from {}alternatives order by 1, 2"
    before = built.rows(alternatives)
    built.schema += "_stocked"
    try:
        selection = [f"+basketry__{mart}" for mart in MARTS[2:]]
        built.dbt("run", "--select", *selection, recommendable=stock, **settings)
        assert_offers(built.rows("select * from {}customer_offers"), STOCK)
        assert_evaluation(built.rows("select * from {}offer_evaluation"))
        assert built.rows(alternatives) == before
    finally:
        built.schema = built.schema.removesuffix("_stocked")
