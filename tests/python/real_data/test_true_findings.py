"""Real data gives the known findings, and none once its associations are dealt away."""

import duckdb
import numpy as np
import pytest

pytestmark = [pytest.mark.slow, pytest.mark.engine("duckdb")]
RULES = ("run", "--select", "+basketry__rules")
QUANTITY = {"quantity": "quantity"}
SOLD = {"groceries": "true", "retail": "true", "online_retail": "quantity > 0"}
SOLD["complete_journey"] = "quantity > 0"


def distinct_lines(path, condition):
    return duckdb.sql(f"""
        select dense_rank() over (order by basket_id) as basket, dense_rank() over (order by id)
        from (select distinct basket_id, trim(item_id::text) as id from '{path}' where {condition})
        order by all
    """).fetchnumpy()


def dealt(basket, item, rng, within_sizes):
    """The items shuffled across lines, with repeats in a basket swapped away."""
    item, sizes = item.copy(), np.bincount(basket)[basket]
    groups = [np.flatnonzero(sizes == size) for size in np.unique(sizes)]
    for lines in groups if within_sizes else [np.arange(len(item))]:
        own, items = basket[lines] << 32, rng.permutation(item[lines])
        for _ in range(200):
            keys, first = np.unique(own + items, return_index=True)
            repeats = np.setdiff1d(np.arange(len(lines)), first, assume_unique=True)
            if not len(repeats):
                break
            others = rng.permutation(first)[: len(repeats)]
            repeats = repeats[: len(others)]
            fits = ~np.isin(own[repeats] + items[others], keys) & ~np.isin(
                own[others] + items[repeats], keys
            )
            one, other = repeats[fits], others[fits]
            items[one], items[other] = items[other], items[one]
        item[lines] = items
    return {"basket_id": basket, "item_id": item}


def count(warehouse, condition):
    return warehouse.rows(f"select count(*) as n from {{}}rules where {condition}")[0]["n"]


def test_dealt_data_has_no_significant_rule(warehouse, shared, source):
    found = []
    for name, condition in SOLD.items():
        lines = distinct_lines(shared(name), condition)
        for _ in range(5):
            rng, within_sizes = np.random.default_rng(len(found)), len(found) % 2
            warehouse.dbt(*RULES, source=source(dealt(*lines.values(), rng, within_sizes)))
            assert count(warehouse, "true") > 100
            found.append(count(warehouse, "is_significant"))
    print("significant rules in each dealing:", found)
    assert np.count_nonzero(found) <= 1


def test_shuffled_dates_and_random_segments_give_nothing(warehouse, shared, source):
    trends, differences = [], []
    for seed in range(20):
        name = ["online_retail", "retail"][seed % 2]
        basket, item = distinct_lines(shared(name), SOLD[name]).values()
        rng, size = np.random.default_rng(seed), basket.max() + 1
        # A year and three days, and stores from large to tiny.
        days = np.datetime64("2026-01-01") + rng.integers(368, size=size)
        stores = np.minimum(rng.geometric(0.3, size), 20)
        lines = {
            "basket_id": basket,
            "item_id": item,
            "sold_on": days[basket],
            "shop": stores[basket],
        }
        settings = {"ordered_at": "sold_on", "period": "month", "segment_by": "shop"}
        warehouse.dbt(*RULES, source=source(lines), max_itemsets=5000, **settings)
        assert count(warehouse, "is_significant and segment != '(all)'") > 100
        trends.append(count(warehouse, "trend is not null"))
        differences.append(count(warehouse, "differs_from_whole"))
    print("trends:", trends, "differences:", differences)
    assert max(np.count_nonzero(trends), np.count_nonzero(differences)) <= 1


@pytest.mark.parametrize(
    ("name", "settings", "reference"),
    [
        ("retail", {}, 1101),
        ("online_retail", QUANTITY, 4219),
        ("online_retail", {**QUANTITY, "customer_id": "customer_id"}, 3354),
        ("complete_journey", QUANTITY, 3840),
    ],
)
def test_significant_pairs(warehouse, build, name, settings, reference):
    build(name, "+basketry__rules", **settings)
    assert count(warehouse, "is_significant and length = 2") == pytest.approx(reference, rel=0.01)


def test_the_top_rules_are_no_one_households(warehouse, build, shared):
    build("complete_journey", "+basketry__rules", customer_id="household_id", **QUANTITY)
    assert count(warehouse, "is_significant and length = 2") == pytest.approx(2859, rel=0.01)
    shares = warehouse.rows(f"""
        with top as (
            select rule_id, length, basket_count, unnest(antecedent || consequent) as item
            from (
                from {{}}rules where is_significant and not is_redundant
                order by adjusted_lift_lower desc limit 100
            )
        ),
        held as (
            select rule_id, basket_count, household_id
            from top join '{shared("complete_journey")}' on item = item_id::text
            where quantity > 0
            group by rule_id, length, basket_count, household_id, basket_id
            having count(distinct item) = length
        )
        select max(n) / basket_count as share
        from (
            select rule_id, basket_count, count(*) as n from held
            group by rule_id, basket_count, household_id
        )
        group by rule_id, basket_count
    """)
    habits = sum(row["share"] >= 0.5 for row in shares)
    print("rules that are half one household's:", habits)
    assert len(shares) == 100
    assert habits <= 2
