"""The project as a clone runs it: seeds, the gift shop, dbt's own tests, and refusals."""

import re
import shutil

import pytest
from baskets import AWKWARD_IDS, DIRECT, lines_of
from pytest import approx

from benchmarks.sample_shop import SEED_FILE, write_sample_shop
from benchmarks.warehouse import ROOT, BuildError

README = (ROOT / "README.md").read_text()
GIFT_SHOP = {"source": "{{ ref('gift_shop') }}"}
USING, MART_TYPE = {"spark": "using parquet", "duckdb": ""}, {"spark": "view", "duckdb": "table"}
FAULTS = {
    "items": {"support": "2", "revenue": "1"},
    "pairs": {"confidence": "-1"},
    "itemsets": {"basket_count": "length", "itemset_id": "'same'"},
    "rules": {"p_value": "cast('nan' as double)"},
    "rule_items": {"rule_id": "'same'"},
    "rule_trends": {"total_baskets": "0"},
    "bundles": {"adjusted_lift": "1"},
    "recommendations": {"recommended_item_key": "item_key", "build_id": "'older'"},
    "evaluation": {"hit_rate": "2"},
    "next_purchases": {"median_days": "-1", "reverse_count": "1000000"},
    "customer_offers": {"score": "-1", "is_repeat": "not is_repeat"},
    "alternatives": {"share": "2", "shared_customer_count": "1000000"},
    "offer_evaluation": {"recall": "2"},
    "run_summary": {"lines_read": "0", "item_count": "99", "rule_count": "0"},
}


@pytest.fixture(scope="module")
def built(warehouse):
    results = warehouse.dbt("build", "--warn-error", **GIFT_SHOP)
    return {result.node.resource_type for result in results}


def test_build_runs_seeds_unit_tests_and_data_tests(built):
    assert built == {"seed", "model", "unit_test", "test"}


def test_gift_shop_under_default_settings(warehouse, built):
    supports = {r["label"]: r["support"] for r in warehouse.rows("select * from {}itemsets")}
    assert (supports["꽃, 카드"], supports["사탕"]) == (0.6, 0.4)
    rules = {
        (r["antecedent_label"], r["consequent_label"]): (
            r["basket_count"],
            r["confidence"],
            r["lift"],
        )
        for r in warehouse.rows("select * from {}rules")
    }
    assert rules["꽃", "카드"] == (3, 0.75, 1.25)
    assert rules["카드", "꽃"] == (3, 1, 1.25)
    assert rules["꽃, 음료수", "카드"][:2] == (2, 1)
    assert rules["꽃, 카드", "음료수"][:2] == approx((2, 2 / 3))
    assert warehouse.rows("select distinct revenue from {}items") == [{"revenue": None}]


def test_the_readmes_walk_through_the_views(warehouse, built):
    queries = re.findall(r"^select .* from basketry__(?:item_s|pair_).*", README, re.MULTILINE)
    answers = [warehouse.rows(query.replace("basketry__", "{}").split(";")[0]) for query in queries]
    assert [[*rows[0].values()][-1] for rows in answers] == [0.8, 3, 0.75, 1.25]


def test_compile_and_docs_write_nothing(warehouse, built, statements):
    warehouse.dbt("docs", "generate", max_length=0, **GIFT_SHOP)
    assert statements
    assert not [sql for sql in statements if re.search(r"\b(create|insert|drop|alter) ", sql)]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"min_support": 10}, "basketry_min_support is 10, but must be a number from 0 to 1"),
        ({"min_support": -0.1}, "basketry_min_support is -0.1, but"),
        ({"min_support": "5%"}, 'basketry_min_support is "5%", but'),
        ({"min_suport": 0.1}, "basketry_min_suport is not a setting.*basketry_min_support"),
        ({"max_length": 2.5}, "basketry_max_length is 2.5, but must be a whole number"),
        ({"exclude_items": [83]}, "basketry_exclude_items is 83.*Quote each one"),
        ({"levels": ["item"]}, "basketry_levels is .item., but"),
        ({"period": "week"}, "set basketry_ordered_at"),
        (
            {"source": "nowhere"},
            "basketry_source is nowhere, which cannot be read|nowhere does not exist",
        ),
        ({"source": "ref('orders')"}, "basketry_source needs braces and quotes around it"),
        ({"item_id": "sku"}, 'basketry_item_id is "sku".*The source has: basket_id, item_id'),
        ({"ordered_at": "'05/01/26'"}, 'basketry_ordered_at holds "05/01/26", which is not a date'),
        ({"amount": "item_id"}, 'basketry_amount holds "꽃", which is not a number'),
    ],
)
def test_bad_settings_are_refused_by_name(warehouse, built, settings, message):
    with pytest.raises(BuildError, match=message) as refusal:
        warehouse.dbt("run", **{**GIFT_SHOP, **settings})
    assert len(str(refusal.value).splitlines()) <= 7


@pytest.mark.parametrize(
    ("size", "message"),
    [
        (10_001, 'basket "0" has 10,001 distinct items.*basketry_max_basket_size'),
        (500, "20,708,500 candidates of length 3.*basketry_min_support.*basketry_max_length"),
    ],
)
@pytest.mark.slow_on_spark
def test_a_run_past_a_limit_leaves_the_marts(warehouse, built, source, size, message):
    marts = ["items", "pairs", "itemsets", "rules", "rule_items", "recommendations", "run_summary"]
    before = [warehouse.rows(f"select * from {{}}{mart}") for mart in marts]
    with pytest.raises(BuildError, match=message):
        warehouse.dbt("run", source=source(lines_of([range(size)])), **DIRECT)
    assert [warehouse.rows(f"select * from {{}}{mart}") for mart in marts] == before
    with pytest.raises(BuildError, match="Rebuild with --select"):
        warehouse.dbt("run", "--select", "basketry__items", **DIRECT)


@pytest.mark.slow_on_spark
def test_every_data_test_fails_on_broken_data(warehouse):
    columns = {name: name for name in ("ordered_at", "customer_id")}
    features = {**columns, "period": "month", "levels": "category", "evaluate": True}
    warehouse.schema += "_broken"
    warehouse.dbt("build", "--exclude-resource-type=test", "--exclude=test_type:unit", **features)
    for mart, changes in FAULTS.items():
        table = f"{warehouse.schema}.basketry__{mart}"
        (row,) = warehouse.execute(f"select * from {table} limit 1")
        values = ", ".join(f"{changes.get(column, column)} as {column}" for column in row)
        warehouse.execute(
            f"create table {table}_copy {USING[warehouse.engine]} as select {values} from {table}"
        )
        warehouse.execute(f"drop {MART_TYPE[warehouse.engine]} {table}")
        warehouse.execute(f"create view {table} as select * from {table}_copy")
    outcome = warehouse.invoke(["test", "--exclude", "test_type:unit"], features)
    warehouse.schema = warehouse.schema.removesuffix("_broken")
    assert len(outcome.result) >= 17
    assert {result.node.name for result in outcome.result if result.status != "fail"} == set()


@pytest.mark.engine("spark")
def test_a_users_own_seed_loads_faithfully(warehouse, tmp_path):
    project = tmp_path / "clone"
    for part in ("macros", "seeds"):
        shutil.copytree(ROOT / part, project / part)
    shutil.copy(ROOT / "dbt_project.yml", project)
    rows = "".join(f'"{text}",9007199254740993,007,,1.50\r\n' for text in AWKWARD_IDS)
    (project / "seeds" / "own.csv").write_text(f"sku,big,code,note,price\r\n{rows}", "utf-8-sig")
    warehouse.dbt("seed", "--select", "own", project=project)
    assert warehouse.rows(f"select * from {warehouse.schema}.own") == [
        {"sku": text, "big": 9007199254740993, "code": "007", "note": None, "price": 1.5}
        for text in AWKWARD_IDS
    ]


def test_the_sample_shop_is_what_its_generator_writes(tmp_path):
    write_sample_shop(tmp_path / "shop.csv")
    assert (tmp_path / "shop.csv").read_text() == SEED_FILE.read_text()
