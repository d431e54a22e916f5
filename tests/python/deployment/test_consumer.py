"""basketry as a package of someone else's project, on embedded Spark."""

import shutil

import pytest

from benchmarks.warehouse import BuildError


def test_without_a_source_it_parses_and_says_what_to_set(warehouse, consumer):
    manifest = warehouse.dbt("parse", "--warn-error", project=consumer)
    ours = [node for node in manifest.nodes.values() if node.package_name == "basketry"]
    assert {node.resource_type for node in ours} == {"model", "test"}
    assert not manifest.unit_tests
    with pytest.raises(BuildError, match="set the var basketry_source"):
        warehouse.dbt("run", "--select", "stg_basketry__lines", project=consumer)


def test_a_project_wide_materialization_is_refused(warehouse, consumer, tmp_path):
    project = shutil.copytree(consumer, tmp_path / "all_tables")
    config = project / "dbt_project.yml"
    config.write_text(config.read_text().replace("models:", "models:\n  +materialized: table"))
    with pytest.raises(BuildError, match="must be materialized as basketry_counts, not table"):
        warehouse.dbt("compile", "--select", "int_basketry__itemset_counts", project=project)


def test_the_consumers_seeds_load_as_dbt_loads_them(warehouse, consumer):
    warehouse.dbt("seed", project=consumer)
    assert warehouse.rows(f"select code from {warehouse.schema}.codes") == [{"code": 7}]


def test_a_source_feeds_it_and_the_consumers_config_holds(warehouse, consumer, settings):
    spark = warehouse.spark
    spark.sql(f"create or replace view default.lines as select * from {settings['source']}")
    before = spark.sql("set").collect()
    given = {**settings, "source": "{{ source('till', 'lines') }}"}
    command = "build", "--warn-error", "--threads=8", "--select=+basketry__items"
    for _ in ("create", "replace"):
        warehouse.dbt(*command, "--indirect-selection=cautious", project=consumer, **given)
    assert spark.sql("set").collect() == before

    schema = f"{warehouse.schema}_affinity"
    described = {row[0]: row for row in spark.sql(f"describe extended {schema}.products").collect()}
    assert described["Comment"].data_type.startswith("One row per item")
    assert described["basket_count"].comment == "Baskets that hold the item."
    assert "granted=analyst" in described["Table Properties"].data_type
    granted = spark.sql(f"show tblproperties {schema}.stg_basketry__lines ('granted')").first()
    assert granted.value == "engineer"
    assert len(list((warehouse.folder / "warehouse" / f"{schema}.db").glob("products*"))) == 1
