"""Recommendations and their evaluation, against NumPy."""

from collections import Counter
from datetime import datetime, timedelta

import numpy as np
import pytest
from pytest import approx
from scorer import Scorer, digest, evaluate

from benchmarks.synthetic import Bundle, generate_lines

BUILD = ("run", "--select", "+basketry__recommendations", "+basketry__evaluation")


@pytest.fixture(scope="module")
def baskets():
    rng = np.random.default_rng(11)
    bundles = [Bundle(rng.choice(90, 4, replace=False).tolist(), 0.04) for _ in range(10)]
    basket, item = generate_lines(rng, 1500, 1 / (np.arange(90) + 2), 4, bundles)
    return {str(b): {f"i{i}" for i in item[basket == b]} for b in range(1500)}


def lines(baskets):
    start = datetime(2026, 1, 1)
    return [
        {
            "basket_id": key,
            "item_id": item,
            "aisle": item[-1],
            "sold_at": start + timedelta(int(key)),
        }
        for key, items in baskets.items()
        for item in items
    ]


def evaluation(warehouse):
    names = "method, test_baskets, hit_rate, ndcg, mrr, catalog_coverage"
    return {
        r.pop("method"): approx(r) for r in warehouse.rows(f"select {names} from {{}}evaluation")
    }


def recommend(warehouse, carts, **settings):
    values = ", ".join(f"('{key}', '{item}')" for key, items in carts.items() for item in items)
    query = f"""
        with carts as (select * from (values {values}) as lines (basket_id, item_id))
        select * from ({{{{ basketry.recommend('carts') }}}}) order by rank
    """
    sql = warehouse.dbt("compile", "--inline", query, **settings)[0].node.compiled_code
    rows = warehouse.rows(sql)
    return {key: [row for row in rows if row["basket_id"] == key] for key in carts}


class TestHashSplit:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def built(cls, warehouse, source, baskets):
        warehouse.dbt(*BUILD, source=source(lines(baskets)), evaluate=True)

    def test_evaluation(self, warehouse, baskets):
        held_out = {key for key in baskets if digest(key) < "33"}
        assert evaluate(baskets, held_out) == evaluation(warehouse)

    def test_the_table_is_fitted_on_all_baskets(self, warehouse, baskets):
        scorer = Scorer(list(baskets.values()))
        rows = warehouse.rows("select * from {}recommendations order by item_id, rank")
        assert [(r["item_id"], r["recommended_item_id"], r["score"]) for r in rows] == [
            (item, other, approx(score, abs=1e-8))
            for item in scorer.items
            for other, score in scorer.recommend([item])
        ]
        for row in rows:
            pair = scorer.index[row["item_id"]], scorer.index[row["recommended_item_id"]]
            assert row["lift"] == (approx(scorer.lift[pair]) if row["score"] else None)
            assert row["basket_count"] == (scorer.pairs[pair] if row["score"] else None)
            is_claimed = bool(row["score"]) and scorer.lift[pair] > 1
            assert row["reason"].startswith("bought with") == is_claimed
        assert "popular with any cart" in {row["reason"] for row in rows}

    def test_carts(self, warehouse, baskets):
        scorer = Scorer(list(baskets.values()))
        carts = {"two": ["i3", "i40", "i3"], "mixed": ["i7", "new"], "unknown": ["new"]}
        carts["most"] = scorer.items[:85]
        for key, rows in recommend(warehouse, carts).items():
            expected = scorer.recommend(set(carts[key]))
            assert [(r["item_id"], approx(r["score"], abs=1e-7)) for r in rows] == expected
            known = [scorer.index[item] for item in carts[key] if item in scorer.index]
            for row in rows:
                other = scorer.index[row["item_id"]]
                causes = [
                    i for i in known if scorer.lift[i, other] > 1 and scorer.weights[i, other]
                ]
                reason = "popular with any cart" if row["score"] else "best seller"
                if causes:
                    cause = causes[scorer.weights[causes, other].argmax()]
                    reason = f"bought with {scorer.items[cause]}"
                assert row["reason"] == reason


class TestEvidenceAndStock:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def built(cls, warehouse, source, baskets):
        visits = [("book", "cigarettes", "smoker")] * 5 + [
            *(("nappies", "wipes", who) for who in "ab"),
            ("saw", "plank", "nails", "c"),
        ]
        rare = [
            {"basket_id": f"v{number}", "item_id": item, "card": card}
            for number, (*items, card) in enumerate(visits)
            for item in items
        ]
        stock = {line["item_id"].upper() for line in rare + lines(baskets)} - {"I0", "I1"}
        warehouse.dbt(
            *("run", "--select", "+basketry__recommendations"),
            source=source(rare + lines(baskets)),
            recommendable=source([{"item_id": f" {item}"} for item in stock] * 2),
            customer_id="card",
            ignore_case=True,
        )

    def test_evidence_takes_two_customers(self, warehouse):
        carts = {"one habit": ["book"], "two": ["NAPPIES"], "one basket": ["saw", "plank"]}
        offers = {
            cart: [(row["item_id"], row["reason"]) for row in rows if row["score"]]
            for cart, rows in recommend(warehouse, carts).items()
        }
        assert offers == {
            "one habit": [],
            "two": [("wipes", "bought with nappies")],
            "one basket": [],
        }

    def test_lists_stay_full_without_what_is_out_of_stock(self, warehouse):
        rows = warehouse.rows("select * from {}recommendations")
        assert set(Counter(row["item_id"] for row in rows).values()) == {10}
        assert "i0" in {row["item_id"] for row in rows}
        assert not {"i0", "i1"} & {row["recommended_item_id"] for row in rows}


class TestLatestBaskets:
    @pytest.fixture(scope="class")
    @classmethod
    def marked(cls, baskets):
        """The latest fifth holds nothing but a pair that no other basket has."""
        early = {key: baskets[key] for key in map(str, range(396))}
        small = {"396": {"A", "C"}, "397": {"B", "C"}, "398": {"lonely5"}, "399": {"A", "bag"}}
        small |= {"394": {"A", "C"}, "395": {"B", "C"}}
        return early | small | {str(key): {"X", "Y"} for key in range(400, 500)}

    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def built(cls, warehouse, source, marked):
        settings = {"ordered_at": "sold_at", "levels": "aisle", "exclude_items": "bag"}
        warehouse.dbt(*BUILD, source=source(lines(marked)), evaluate=True, **settings)

    def test_no_test_basket_reaches_training(self, warehouse):
        rows = warehouse.rows("select test_baskets, hit_rate from {}evaluation")
        assert rows == [{"test_baskets": 100, "hit_rate": 0}] * 4
        best = "select recommended_item_id as id from {}recommendations where rank = 1"
        assert warehouse.rows(f"{best} and item_id = 'X'") == [{"id": "Y"}]

    def test_a_shared_consequent_is_offered_once(self, warehouse):
        offered = [row["item_id"] for row in recommend(warehouse, {"cart": "AB"})["cart"]]
        assert offered[0] == "C"
        assert len(set(offered) - {"A", "B", "bag"}) == 10

    def test_best_sellers_of_the_category_come_first(self, warehouse):
        query = "select * from {}recommendations where item_id = 'lonely5' order by rank"
        rows = warehouse.rows(query)
        assert (rows[0]["recommended_item_id"], rows[0]["reason"]) == ("i5", "best seller in 5")
        assert rows[-1]["reason"] == "best seller"
