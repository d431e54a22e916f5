"""The project as a clone runs it: seeds, the gift shop, dbt's own tests, and refusals."""

import shutil

import pytest
from baskets import AWKWARD_IDS, DIRECT, lines_of
from pytest import approx

from benchmarks.sample_shop import SEED_FILE, write_sample_shop
from benchmarks.warehouse import ROOT, BuildError

GIFT_SHOP = {"source": "{{ ref('gift_shop') }}"}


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


def catalog_state(warehouse):
    files = {p: p.stat().st_mtime_ns for p in (warehouse.folder / "warehouse").rglob("*")}
    return files, warehouse.rows(f"show tables in {warehouse.schema}"), warehouse.rows("set")


def test_compile_and_docs_write_nothing(warehouse, built):
    before = catalog_state(warehouse)
    warehouse.dbt("docs", "generate", max_length=0, **GIFT_SHOP)
    assert catalog_state(warehouse) == before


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
        ({"source": "nowhere"}, "basketry_source is nowhere, which cannot be read"),
        ({"item_id": "sku"}, 'basketry_item_id is "sku".*The source has: basket_id, item_id'),
        ({"amount": "item_id"}, 'basketry_amount holds "꽃", which is not a number'),
    ],
)
def test_bad_settings_are_refused_by_name(warehouse, built, settings, message):
    with pytest.raises(BuildError, match=message) as refusal:
        warehouse.dbt("run", **{**GIFT_SHOP, **settings})
    assert len(str(refusal.value).splitlines()) <= 4


@pytest.mark.parametrize(
    ("size", "message"),
    [
        (10_001, 'basket "0" has 10,001 distinct items.*basketry_max_basket_size'),
        (500, "20,708,500 candidates of length 3.*basketry_min_support.*basketry_max_length"),
    ],
)
def test_a_run_past_a_limit_leaves_the_marts(warehouse, built, source, size, message):
    marts = ["items", "pairs", "itemsets", "rules", "rule_items", "recommendations", "run_summary"]
    before = [warehouse.rows(f"select * from {{}}{mart}") for mart in marts]
    with pytest.raises(BuildError, match=message):
        warehouse.dbt("run", source=source(lines_of([range(size)])), **DIRECT)
    assert [warehouse.rows(f"select * from {{}}{mart}") for mart in marts] == before
    with pytest.raises(BuildError, match="a run that did not finish"):
        warehouse.dbt("run", "--select", "basketry__items", **DIRECT)


def test_every_data_test_fails_on_broken_data(warehouse, built):
    faults = {
        "items": {"support": "2", "revenue": "1"},
        "pairs": {"confidence": "-1"},
        "itemsets": {"basket_count": "length", "itemset_id": "'same'"},
        "rules": {"p_value": "double('nan')"},
        "rule_items": {"rule_id": "null"},
        "recommendations": {"recommended_item_key": "item_key", "build_id": "'older'"},
        "run_summary": {"lines_read": "0", "item_count": "99", "rule_count": "0"},
    }
    for mart, changes in faults.items():
        table = warehouse.spark.table(f"{warehouse.schema}.basketry__{mart}")
        broken = table.selectExpr(*(changes.get(c, c) for c in table.columns)).localCheckpoint()
        broken.write.insertInto(f"{warehouse.schema}.basketry__{mart}", overwrite=True)
    outcome = warehouse.invoke(["test", "--exclude", "test_type:unit"], GIFT_SHOP)
    assert len(outcome.result) >= 13
    assert {result.node.name for result in outcome.result if result.status != "fail"} == set()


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
