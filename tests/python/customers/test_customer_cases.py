"""Small inputs whose answers can be seen by eye."""

from datetime import datetime

import pytest
from customers.visit_lines import MAPPED, random_visits, visits_of

EVERY_PAIR = {"min_support": 0, "min_count": 1, "max_length": 1}
MARTS = ["next_purchases", "customer_offers", "alternatives", "offer_evaluation"]


def build(warehouse, *marts, **settings):
    selection = [f"+basketry__{mart}" for mart in marts]
    warehouse.dbt("run", "--select", *selection, **{**MAPPED, **EVERY_PAIR, **settings})
    return [warehouse.rows("select * from {}" + mart) for mart in marts]


def comparable(rows):
    def values(row):
        kept = (value for column, value in row.items() if column != "build_id")
        return [round(value, 9) if isinstance(value, float) else value for value in kept]

    return sorted(map(values, rows), key=str)


def test_only_an_order_that_many_customers_keep_is_a_sequence(warehouse, source):
    lines = visits_of("one household", *["h", "i", "x"] * 30)
    for number in range(60):
        lines += visits_of(f"in order {number}", "a", "b")
        lines += visits_of(f"either way {number}", *(["c", "d"] if number % 2 else ["d", "c"]))
    (rows,) = build(warehouse, "next_purchases", source=source(lines))
    flags = {r["item_id"] + r["next_item_id"]: (r["is_significant"], r["is_one_way"]) for r in rows}
    assert flags == {
        "ab": (True, True),
        **dict.fromkeys(["cd", "dc"], (True, False)),
        **dict.fromkeys(["hi", "ix", "xh"], (False, True)),
    }


@pytest.mark.slow_on_spark
def test_a_big_next_basket_is_no_sequence(warehouse, source):
    lines = []
    for number in range(60):
        lines += visits_of(f"big {number}", "a", "bcdefg") + visits_of(f"small {number}", "x", "y")
    (rows,) = build(warehouse, "next_purchases", source=source(lines))
    assert {(row["adjusted_lift"], row["is_significant"]) for row in rows} == {(1, False)}


@pytest.mark.slow_on_spark
def test_a_tills_default_id_is_nobody(warehouse, source):
    def with_till(customer):
        lines = random_visits(seed=2)
        return source(
            [{**x, "customer": customer} if x["basket_id"] % 5 == 0 else x for x in lines]
        )

    settings = {"levels": ["aisle"], "evaluate": True, "min_count": 10}
    default = build(warehouse, *MARTS, source=with_till("0"), **settings)
    blank = build(warehouse, *MARTS, source=with_till(None), **settings)
    assert all(default)
    assert [comparable(rows) for rows in default] == [comparable(rows) for rows in blank]


def test_customers_who_came_once(warehouse, source):
    lines = visits_of("ann", "ab", aisle="x") + visits_of("bo", "c", aisle="x")
    sequences, offers, alternatives, evaluation = build(
        warehouse, *MARTS, source=source(lines), levels=["aisle"], evaluate=True
    )
    assert sequences == alternatives == []
    assert [(row["test_customers"], row["recall"]) for row in evaluation] == [(0, None)] * 3
    assert len(offers) == 6
    repeats = {(row["customer_id"], row["item_id"]) for row in offers if row["is_repeat"]}
    assert repeats == {("ann", "a"), ("ann", "b"), ("bo", "c")}


@pytest.mark.slow_on_spark
def test_one_mistyped_year_does_not_change_what_sells(warehouse, source):
    lines = visits_of("ann", *["a"] * 20) + visits_of("bo", "b")
    lines += [{**line, "sold_at": datetime(2206, 1, 1)} for line in visits_of("cy", "c")]
    (offers,) = build(warehouse, "customer_offers", source=source(lines))
    ranks = {row["item_id"]: row["rank"] for row in offers if row["customer_id"] == "bo"}
    assert ranks["a"] < ranks["c"]


@pytest.mark.slow_on_spark
def test_a_category_too_costly_to_search_says_so(warehouse, source):
    books = [f"book {number:04}" for number in range(4000)]
    lines = visits_of("library", books[::2], books[1::2], aisle="books")
    lines += visits_of("reader", books[-1:], books[-2:-1], aisle="books")
    lines += visits_of("cook", "a", "b", aisle="food")
    (rows,) = build(warehouse, "alternatives", source=source(lines), levels=["aisle"], top_n=1)
    assert {(r["category"], r["is_exhaustive"]) for r in rows} == {("books", False), ("food", True)}
    best = {r["item_id"]: (r["alternative_item_id"], r["shared_customer_count"]) for r in rows}
    assert len(best) == len(books) + 2
    assert (best[books[0]], best[books[-1]]) == ((books[-1], 1), (books[-2], 2))
