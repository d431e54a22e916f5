"""The code of docs/customers.md finds what was planted in the sample shop."""

import re

import pytest
import yaml

from benchmarks.warehouse import ROOT

pytestmark = pytest.mark.slow_on_spark
PAGE = (ROOT / "docs" / "customers.md").read_text()
VARS = yaml.safe_load(re.search("```yaml(.*?)```", PAGE, re.DOTALL)[1])
SETTINGS = {name.removeprefix("basketry_"): value for name, value in VARS.items()}
NEXT, OFFER, DELISTING, BIG_BASKETS = (
    query.replace("basketry__", "{}") for query in re.findall("```sql(.*?)```", PAGE, re.DOTALL)
)


@pytest.fixture(scope="module")
def shop(warehouse):
    warehouse.dbt("seed", "--select", "sample_shop")
    results = warehouse.dbt("run", evaluate=True, **SETTINGS)
    warehouse.marts = [r.node.name for r in results if r.node.path.startswith("marts")]
    return warehouse


def test_the_sequence_is_found_in_its_direction_only(shop):
    found = [(row["item_name"], row["next_item_name"]) for row in shop.rows(NEXT)]
    assert found == [("Charcoal", "Dish soap"), ("Burger buns", "Dish soap")]


def test_the_weekly_offer_knows_a_households_habit(shop):
    offers = {row["item_name"] for row in shop.rows(OFFER) if row["customer_id"] == "C075"}
    assert len(offers) == 3
    assert offers >= {"Salmon", "Cocoa"}


def test_delisting_finds_the_switch(shop):
    rows = shop.rows(DELISTING)
    assert len(rows) == 5
    assert (rows[0]["item_name"], rows[0]["alternative_item_name"]) == ("Soya milk", "Oat milk")
    assert rows[0]["share"] > 0.9


def test_big_baskets(shop):
    assert {row["item_name"] for row in shop.rows(BIG_BASKETS)[:2]} == {"Tonic", "Limes"}


def test_only_the_offers_name_customers(shop):
    naming = [
        mart
        for mart in shop.marts
        if re.search(r"\bC\d{3}\b", str(shop.execute(f"select * from {shop.schema}.{mart}")))
    ]
    assert naming == ["basketry__customer_offers"]


@pytest.mark.engine("duckdb")
def test_the_data_tests_fail_on_plausible_wrong_rows(shop):
    faults = {
        "next_purchases": "reverse_count = 3000, confidence = confidence + 1",
        "customer_offers": "is_repeat = false",
        "alternatives": "shared_customer_count = 300, alternative_item_key = item_key",
        "offer_evaluation": "recall = recall * 100",
    }
    for mart, change in faults.items():
        shop.rows(f"update {{}}{mart} set {change}")
    tests = [f"marts.basketry__{mart}_*" for mart in faults]
    outcome = shop.invoke(["test", "--select", *tests], {"evaluate": True, **SETTINGS})
    assert [result.status for result in outcome.result] == ["fail"] * 7
