"""Recall on real customers, and no sequences once their visits are shuffled."""

import duckdb
import pytest
from customers.test_customer_recipes import NEXT
from pytest import approx

pytestmark = pytest.mark.slow

COLUMNS = {
    "complete_journey": {"customer_id": "household_id", "ordered_at": "transaction_timestamp"},
    "online_retail": {"customer_id": "customer_id", "ordered_at": "invoice_date"},
}


@pytest.mark.parametrize(
    ("name", "documented"),
    [
        ("complete_journey", {"basketry": 0.166, "own_favourites": 0.142, "best_sellers": 0.081}),
        ("online_retail", {"basketry": 0.224, "own_favourites": 0.204, "best_sellers": 0.035}),
    ],
)
def test_recall(warehouse, shared, name, documented):
    settings = {"quantity": "quantity", "evaluate": True, "max_length": 1, **COLUMNS[name]}
    warehouse.dbt("run", "--select", "+basketry__offer_evaluation", source=shared(name), **settings)
    rows = warehouse.rows("select * from {}offer_evaluation")
    assert {row["method"]: row["recall"] for row in rows} == approx(documented, abs=0.0005)


def shuffled(path, seed):
    """The same baskets, with each household's at times that are in random order."""
    return duckdb.sql(f"""
        select basket_id, item_id, household_id,
            timestamp '2017-01-01' + to_seconds(hash(basket_id::varchar || ':{seed}') % 31536000)
                as transaction_timestamp
        from '{path}'
        where quantity > 0
    """).to_arrow_table()


@pytest.mark.engine("duckdb")
def test_visits_in_random_order_have_no_sequences(warehouse, shared, source):
    def run(lines, **settings):
        # 28 is the count that `auto` picks, without the mining that it takes to pick it.
        settings |= {"min_support": 0, "min_count": 28, "max_length": 1}
        selection = ["--select", "+basketry__next_purchases"]
        warehouse.dbt("run", *selection, source=lines, **COLUMNS["complete_journey"], **settings)
        return len(warehouse.rows(NEXT))

    path = shared("complete_journey")
    assert run(path, quantity="quantity") > 0
    found = [run(source(shuffled(path, seed))) for seed in range(20)]
    print("sequences found in each run:", found)
    assert sum(count > 0 for count in found) <= 1
