"""basketry as a package of someone else's project, on DuckDB and over Thrift."""

import re
import shutil

import pytest
from deployment.shops import AFTER, BEFORE, ITEMSETS, itemsets_in, itemsets_of, lines

from benchmarks.warehouse import BuildError, DuckDBWarehouse

SOURCE = "{{ ref('shop', 'order_lines') }}"


@pytest.fixture(params=["duckdb", "spark"])
def warehouse(request, tmp_path):
    if request.param == "duckdb":
        return DuckDBWarehouse(tmp_path)
    return request.getfixturevalue("thrift")


def load(warehouse, baskets):
    warehouse.execute(f"create schema if not exists {warehouse.schema}")
    view = f"{warehouse.schema}.lines"
    warehouse.execute(f"create or replace view {view} as select * from {lines(baskets)}")


def test_without_a_source_it_parses_and_says_what_to_set(warehouse, consumer):
    manifest = warehouse.dbt("parse", "--warn-error", project=consumer)
    ours = [node for node in manifest.nodes.values() if node.package_name == "basketry"]
    assert {node.resource_type for node in ours} == {"model", "test"}
    assert not manifest.unit_tests
    with pytest.raises(BuildError, match="set the var basketry_source"):
        warehouse.dbt("run", "--select", "stg_basketry__lines", project=consumer)

    warehouse.dbt("seed", project=consumer)
    assert warehouse.rows(f"select code from {warehouse.schema}.codes") == [{"code": 7}]


@pytest.mark.engine("duckdb")
def test_a_project_wide_materialization_is_refused(warehouse, consumer, tmp_path):
    project = shutil.copytree(consumer, tmp_path / "all_tables")
    with (project / "dbt_project.yml").open("a") as config:
        config.write("\nmodels:\n  +materialized: table\n")
    with pytest.raises(BuildError, match="must keep basketry's own materialization, not table"):
        warehouse.dbt("run", ITEMSETS, project=project, source=lines(BEFORE))


@pytest.mark.slow_on_spark
def test_a_view_that_recommends_outlives_a_rebuild(warehouse, consumer):
    def offers():
        rows = warehouse.rows(f"select item_id from {warehouse.schema}.cart_offers order by rank")
        return [row["item_id"] for row in rows]

    load(warehouse, BEFORE)
    warehouse.dbt("run", "--select=+cart_offers", "--warn-error", project=consumer, source=SOURCE)
    assert offers() == ["Y", "B", "C"]

    load(warehouse, AFTER)
    warehouse.dbt("run", "--select=+int_basketry__neighbours", project=consumer, source=SOURCE)
    assert offers() == ["Y", "Z", "B"]

    load(warehouse, BEFORE)
    warehouse.dbt("run", "--select=+int_basketry__scopes", project=consumer, source=SOURCE)
    with pytest.raises(BuildError, match=r"earlier build than the counts\. Rebuild with --select"):
        warehouse.dbt("run", "--select=cart_offers", project=consumer, source=SOURCE)


@pytest.mark.slow_on_spark
def test_a_deferred_run_is_right_or_refused(warehouse, consumer, tmp_path):
    def run(*arguments):
        warehouse.dbt("run", *arguments, project=consumer, source=SOURCE)

    load(warehouse, BEFORE)
    run(ITEMSETS)
    state = shutil.copytree(warehouse.folder / "target" / consumer.name, tmp_path / "state")
    defer = "--defer", f"--state={state}"
    production = f"{warehouse.schema}.basketry__itemsets"

    warehouse.schema += "_dev"
    load(warehouse, AFTER)
    run("--select=basketry__itemsets", *defer)
    assert itemsets_in(warehouse) == itemsets_of(BEFORE)

    # The item codes are now those of another source than production's counts.
    run("--select=+int_basketry__item_counts")
    last_steps = "--select=int_basketry__scopes+,+basketry__itemsets"
    with pytest.raises(BuildError, match=r"different builds\. Rebuild with --select"):
        run(last_steps, *defer)
    run(last_steps, *defer, "--favor-state")
    assert itemsets_in(warehouse) == itemsets_of(BEFORE)

    run("--select=int_basketry__item_counts+,+basketry__itemsets", *defer)
    assert itemsets_in(warehouse) == itemsets_of(AFTER)
    assert itemsets_in(warehouse, production) == itemsets_of(BEFORE)


@pytest.mark.engine("duckdb")
def test_two_analyses_stand_side_by_side(warehouse, configured, monkeypatch):
    project = configured(schema="{{ env_var('ANALYSIS', 'all_time') }}")
    filters = {"all_time": "true", "recent": "item_id < 'X'"}
    where = "{{ " + str(filters) + "[env_var('ANALYSIS', 'all_time')] }}"
    warehouse.dbt("run", ITEMSETS, project=project, source=lines(AFTER), where=where)
    monkeypatch.setenv("ANALYSIS", "recent")
    warehouse.dbt("run", ITEMSETS, project=project, source=lines(AFTER), where=where)
    for name, baskets in {"all_time": AFTER, "recent": AFTER[:7]}.items():
        table = f"{warehouse.schema}_{name}.basketry__itemsets"
        assert itemsets_in(warehouse, table) == itemsets_of(baskets)


@pytest.mark.engine("spark")
def test_the_consumers_config_holds(warehouse, configured, statements):
    project = configured(
        schema="affinity",
        persist_docs={"relation": True, "columns": True},
        grants={"select": ["engineer"]},
        marts={"basketry__items": {"+alias": "products", "+grants": {"select": ["analyst"]}}},
    )
    load(warehouse, BEFORE)
    command = "build", "--warn-error", "--threads=8", "--indirect-selection=cautious"
    for selection in ("+basketry__items", "basketry__items"):
        source = "{{ source('till', 'lines') }}"
        warehouse.dbt(*command, "--select", selection, project=project, source=source)

    warehouse.schema += "_affinity"
    assert warehouse.details("products")["Comment"].startswith("One row per item")
    assert warehouse.details("basketry__item_supports")["Comment"].startswith("One row per item")
    columns = warehouse.execute(f"describe {warehouse.schema}.products")
    assert {c["col_name"]: c["comment"] for c in columns}["basket_count"].startswith("Baskets")
    sent = "\n".join(statements)
    assert sent.count("grant select on products to analyst") == 2
    assert "grant select on stg_basketry__lines to engineer" in sent
    assert not re.search(r"(?im)^\s*set [\w.]+\s*=", sent), "no Spark setting is changed"
