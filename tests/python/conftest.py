"""One warm session of each engine for the whole suite, with a fresh schema for each module.

A test that takes `warehouse` runs on both engines. On Spark it runs only under --whole-spark,
unless it is marked `always_on_spark`. The mark `engine` keeps a test to one of them.
"""

import gc
import itertools

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from basketry.worker import keep_templates
from benchmarks.warehouse import SHARED_DATA, DuckDBWarehouse, SparkWarehouse

# Tiny inputs finish before the optimising compiler or adaptive planning would pay off.
QUICK_JVM = "-XX:+UseParallelGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m"
QUICK_SPARK = {
    "spark.driver.memory": "6g",
    "spark.buffer.pageSize": "4m",
    "spark.sql.shuffle.partitions": "2",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.cache.maxEntries": "3000",
}
numbers = itertools.count()


def pytest_addoption(parser):
    parser.addoption("--whole-spark", action="store_true", help="run every test on Spark too")


def pytest_configure(config):
    keep_templates()
    # With the default threshold, a third of a dbt run goes on looking for garbage.
    gc.set_threshold(1_000_000, 1, 1)
    config.addinivalue_line("markers", "always_on_spark: runs on Spark without --whole-spark")
    config.addinivalue_line("markers", "slow_on_spark: there, it is marked slow")
    config.addinivalue_line("markers", "engine(name): runs on this engine only")


def pytest_itemcollected(item):
    if item.get_closest_marker("slow_on_spark") and item.callspec.params["warehouse"] == "spark":
        item.add_marker("slow")


def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        only = item.get_closest_marker("engine")
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        engine = parameters.get("warehouse") or (only and only.args[0])
        is_due = config.getoption("--whole-spark") or item.get_closest_marker("always_on_spark")
        return (not only or engine == only.args[0]) and (engine != "spark" or is_due)

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


@pytest.fixture(scope="session")
def spark_session(tmp_path_factory, request):
    runs_slow_tests = any(item.get_closest_marker("slow") for item in request.session.items)
    folder = tmp_path_factory.mktemp("spark state")
    options = "-XX:+UseParallelGC" if runs_slow_tests else QUICK_JVM
    return SparkWarehouse(folder, QUICK_SPARK, options)


@pytest.fixture(scope="session")
def duckdb_session(tmp_path_factory):
    return DuckDBWarehouse(tmp_path_factory.mktemp("duckdb state"))


@pytest.fixture(scope="module", params=["duckdb", "spark"])
def warehouse(request):
    session = request.getfixturevalue(f"{request.param}_session")
    session.schema = f"basketry_{next(numbers)}"
    return session


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    """Write a list of lines, or a table, as Parquet, and return the value for `source`."""
    folder = tmp_path_factory.mktemp("sources")

    def write(lines):
        path = folder / f"{next(numbers)}.parquet"
        if isinstance(lines, list):
            empty = pa.schema({"basket_id": pa.string(), "item_id": pa.string()}).empty_table()
            lines = pa.Table.from_pylist(lines) if lines else empty
        pq.write_table(pa.table(lines), path)
        return path

    return write


@pytest.fixture(scope="session")
def shared():
    """The path of a reference file. A test that asks for one is skipped where they are absent."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the reference data in ../shared/data is not here")
    return lambda name: SHARED_DATA / (name if "." in name else f"{name}.parquet")
