"""Table formats, catalogs and folders. Every warehouse path here has a space in it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from deployment.servers import ICEBERG_DEFAULT_CATALOG, ICEBERG_SESSION_CATALOG, ThriftWarehouse
from deployment.shops import (
    AFTER,
    BEFORE,
    ITEMSETS,
    LAST_STEPS,
    builds_in,
    folders_in,
    itemsets_in,
    itemsets_of,
    lines,
)

from benchmarks.warehouse import BuildError

pytestmark = pytest.mark.engine("spark")
MART = "basketry__itemsets"


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def write_other_table(warehouse, folder):
    """Files that belong to someone else. Returns what they hold."""
    warehouse.execute(f"insert overwrite directory '{folder}' using parquet select 42 as answer")
    return files_under(folder)


@pytest.mark.parametrize("file_format", ["parquet", "delta"])
def test_under_a_location_root_only_its_own_folders_go(server, tmp_path, configured, file_format):
    warehouse, root = ThriftWarehouse(tmp_path, server.port), tmp_path / "the lake"
    others = {
        name: write_other_table(warehouse, root / name)
        for name in ("stg_basketry__lines", "int_basketry__baskets", MART, "combos")
    }

    def build(baskets, alias, selection=ITEMSETS):
        marts = {MART: {"+alias": alias}}
        project = configured(file_format=file_format, location_root=str(root), marts=marts)
        warehouse.dbt("run", selection, project=project, source=lines(baskets))
        assert itemsets_in(warehouse, f"{warehouse.schema}.{alias}") == itemsets_of(baskets)

    alias = "combos" if file_format == "parquet" else "combinations"
    build(BEFORE, alias)
    if file_format == "parquet":
        build(AFTER, alias)
    else:
        build(BEFORE, alias, LAST_STEPS)
        with pytest.raises(BuildError, match="is not empty"):
            build(BEFORE, "combos", f"--select={MART}")

    assert {name: files_under(root / name) for name in others} == others
    assert folders_in(root) - set(others) == warehouse.names("tables")
    assert len(builds_in(folders_in(root))) == 1
    assert not folders_in(server.warehouse / f"{warehouse.schema}.db")


@pytest.mark.slow
def test_an_iceberg_default_catalog_gets_full_marts(spark_4_1, tmp_path, consumer):
    warehouse = ThriftWarehouse(tmp_path, spark_4_1.port, ICEBERG_DEFAULT_CATALOG)
    for baskets in (BEFORE, AFTER):
        warehouse.dbt("run", ITEMSETS, project=consumer, source=lines(baskets))
        warehouse.rows("refresh table {}itemsets")  # Iceberg caches a table for each session.
        assert itemsets_in(warehouse) == itemsets_of(baskets)
    assert warehouse.details(MART)["Provider"] == "iceberg"
    assert len(warehouse.rows("select * from {}itemsets.snapshots")) == 2, "replaced in place"
    files = files_under(spark_4_1.warehouse / f"{warehouse.schema}.db")
    assert len(builds_in(map(str, files))) == 1


@pytest.mark.slow
@pytest.mark.parametrize("server", ["spark_4_1", "spark_3"], indirect=True)
def test_an_iceberg_mart_is_replaced_in_place(server, tmp_path, configured):
    warehouse = ThriftWarehouse(tmp_path, server.port, ICEBERG_SESSION_CATALOG)
    root = tmp_path / "the lake"
    other = write_other_table(warehouse, root / MART)
    marts = {"+persist_docs": {"relation": True, "columns": True}}
    project = configured(file_format="iceberg", location_root=str(root), marts=marts)
    for selection in (ITEMSETS, LAST_STEPS):
        warehouse.dbt("run", selection, project=project, source=lines(BEFORE))
        warehouse.rows("refresh table {}itemsets")  # Iceberg caches a table for each session.
        assert itemsets_in(warehouse) == itemsets_of(BEFORE)
    assert warehouse.details(MART)["Provider"] == "iceberg"
    assert all(column["comment"] for column in warehouse.rows("describe {}itemsets"))
    assert len(warehouse.rows("select * from spark_catalog.{}itemsets.snapshots")) == 2
    assert files_under(root / MART) == other


def test_a_mart_changes_format_and_a_failure_keeps_it(thrift, spark_4, configured):
    def publish(selection, **config):
        project = configured(marts={f"+{key}": value for key, value in config.items()})
        thrift.dbt("run", selection, project=project, source=lines(BEFORE))

    def check(kind):
        details = thrift.details(MART)
        assert details.get("Provider", details["Type"]) == kind
        assert itemsets_in(thrift) == itemsets_of(BEFORE)

    publish(ITEMSETS)
    check("VIEW")
    with pytest.raises(BuildError, match="no_such_column"):
        publish(f"--select={MART}", file_format="delta", partition_by="no_such_column")
    check("VIEW")
    publish(f"--select={MART}", file_format="delta", partition_by="length")
    check("delta")

    with ThreadPoolExecutor() as pool:
        rebuild = pool.submit(publish, f"--select={MART}", file_format="delta")
        while not rebuild.done():
            assert itemsets_in(thrift) == itemsets_of(BEFORE)
        rebuild.result()
    assert len(thrift.rows("describe history {}itemsets")) == 2, "replaced in place"

    publish(f"--select={MART}", file_format="parquet")
    check("VIEW")
    assert folders_in(spark_4.warehouse / f"{thrift.schema}.db") == thrift.names("tables")
    assert len([name for name in thrift.names("tables") if name.startswith(MART)]) == 1
