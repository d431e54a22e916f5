"""The code of docs/recipes.md finds what was planted in the sample shop."""

import re

import pytest
import yaml

from benchmarks.warehouse import ROOT

PAGE = (ROOT / "docs" / "recipes.md").read_text()


def settings_of(*blocks):
    pairs = [pair for block in blocks for pair in yaml.safe_load(block).items()]
    return {name.removeprefix("basketry_"): value for name, value in pairs}


@pytest.fixture(scope="module")
def top_rows(warehouse):
    common = re.search("```yaml(.*?)```", PAGE, re.DOTALL)[1]
    warehouse.dbt("seed", "--select", "sample_shop")
    warehouse.dbt("run", "--select", "+basketry__rule_trends", **settings_of(common))
    queries = re.findall("```sql(.*?)```", PAGE, re.DOTALL)
    return [warehouse.rows(query.replace("basketry__", "{}"))[0] for query in queries]


def items(row):
    return {*row["antecedent_label"].split(", "), row["consequent_label"]}


def test_queries(top_rows):
    one_product, bundle, store, rising = top_rows
    assert one_product["antecedent_label"] == "Pasta sauce, Spaghetti"
    assert bundle["excess_revenue"] > 300
    assert (store["segment"], items(store)) == ("Station", {"Coffee", "Croissant"})
    assert items(rising) <= {"Tortilla chips", "Salsa", "Avocado"}


def test_settings(warehouse, top_rows):
    own = re.findall("```yaml(.*?)```", PAGE, re.DOTALL)[1:]
    warehouse.dbt("run", "--select", "+basketry__items", max_length=2, **settings_of(*own))
    (expected,) = warehouse.rows(f"""
        select count(distinct store, date(ordered_at)) as basket_count
        from {warehouse.schema}.sample_shop
        where category = 'Dairy' and ordered_at >= '2026-10-02'
    """)
    query = "select basket_count from {}items where item_id = 'Fresh > Dairy'"
    assert warehouse.rows(query) == [expected]
