"""The docs' queries find what was planted in the sample shop."""

import re
from itertools import combinations

import pytest
import yaml

from benchmarks.warehouse import ROOT

pytestmark = pytest.mark.slow_on_spark
PAGE = (ROOT / "docs" / "recipes.md").read_text()
COMMON, *OWN = re.findall("```yaml(.*?)```", PAGE, re.DOTALL)
PLANTED = [
    {"Spaghetti", "Pasta sauce", "Parmesan"},
    {"Flour", "Sugar", "Eggs", "Baking powder"},
    {"Gin", "Tonic", "Limes"},
    {"Beef patties", "Burger buns", "Charcoal"},
    RISER := {"Tortilla chips", "Salsa", "Avocado"},
]


def settings_of(*blocks):
    pairs = [pair for block in blocks for pair in yaml.safe_load(block).items()]
    return {name.removeprefix("basketry_"): value for name, value in pairs}


@pytest.fixture(scope="module")
def answers(warehouse):
    warehouse.dbt("seed", "--select", "sample_shop")
    marts = [f"+basketry__{mart}" for mart in ("rules", "bundles", "rule_trends")]
    warehouse.dbt("run", "--select", *marts, max_length=4, **settings_of(COMMON))

    def of(page):
        queries = re.findall("```sql(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
        return [warehouse.rows(query.replace("basketry__", "{}")) for query in queries]

    return of


def items(row):
    label = row.get("label") or f"{row['antecedent_label']}, {row['consequent_label']}"
    return set(label.split(", "))


def test_every_planted_bundle_is_found_once(answers):
    bundles, rules = answers("reading-rules.md")
    found = list(map(items, bundles))
    assert all(found.count(planted) == 1 for planted in PLANTED)
    assert not any(one < other or other < one for one, other in combinations(found, 2))
    assert all(any(items(rule) <= planted for planted in PLANTED) for rule in rules[:20])


def test_recipes(answers):
    one_product, bundles, stores, rising, quarters = answers("recipes.md")
    assert set(one_product[0]["antecedent_label"].split(", ")) <= {"Pasta sauce", "Spaghetti"}
    assert items(bundles[0]) in PLANTED
    assert (stores[0]["segment"], items(stores[0])) == ("Station", {"Coffee", "Croissant"})
    assert set().union(*map(items, rising)) == RISER
    assert quarters[0]["support"] < quarters[-1]["support"]


def test_settings(warehouse, answers):
    warehouse.dbt("run", "--select", "+basketry__items", max_length=2, **settings_of(*OWN))
    (expected,) = warehouse.rows(f"""
        select count(distinct customer_id) as basket_count
        from {warehouse.schema}.sample_shop
        where category = 'Dairy' and ordered_at >= '2026-10-02'
    """)
    query = "select basket_count from {}items where item_id = 'Fresh > Dairy'"
    assert warehouse.rows(query) == [expected]
