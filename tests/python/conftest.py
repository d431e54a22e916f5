"""One warm Spark session for the whole suite, with a fresh schema for each build."""

import itertools

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from benchmarks.warehouse import SHARED_DATA, Warehouse, parquet_source

# Tiny inputs finish before the optimising compiler or adaptive planning would pay off.
QUICK_JVM = "-XX:+UseParallelGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m"
QUICK_SPARK = {
    "spark.driver.memory": "4g",
    "spark.sql.shuffle.partitions": "2",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.cache.maxEntries": "3000",
}
numbers = itertools.count()


@pytest.fixture(scope="session")
def session(tmp_path_factory, request):
    runs_slow_tests = any(item.get_closest_marker("slow") for item in request.session.items)
    folder = tmp_path_factory.mktemp("spark state")
    return Warehouse(folder, QUICK_SPARK, "-XX:+UseParallelGC" if runs_slow_tests else QUICK_JVM)


@pytest.fixture(scope="module")
def warehouse(session):
    yield session
    session.spark.sql(f"drop schema if exists {session.schema} cascade")


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    """Write a list of lines as Parquet, and return the value for `basketry_source`."""
    folder = tmp_path_factory.mktemp("sources")

    def write(lines):
        path = folder / f"{next(numbers)}.parquet"
        empty = pa.table({"basket_id": [], "item_id": []}).cast(
            pa.schema({"basket_id": pa.string(), "item_id": pa.string()})
        )
        pq.write_table(pa.Table.from_pylist(lines) if lines else empty, path)
        return parquet_source(path)

    return write


@pytest.fixture(scope="session")
def shared():
    """The path of a reference file. A test that asks for one is skipped where they are absent."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the reference data in ../shared/data is not here")
    return lambda name: SHARED_DATA / (name if "." in name else f"{name}.parquet")
