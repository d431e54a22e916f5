import pytest

from benchmarks.warehouse import parquet_source


@pytest.fixture(scope="module")
def build(warehouse, shared):
    """Run some models on a reference data set, with Spark's default planning."""

    def run(name, *selection, **settings):
        selector = ["--select", *selection] if selection else []
        warehouse.dbt("run", *selector, source=parquet_source(shared(name)), **settings)

    names = "spark.sql.shuffle.partitions", "spark.sql.adaptive.enabled"
    before = {name: warehouse.spark.conf.get(name) for name in names}
    for name in names:
        warehouse.spark.conf.unset(name)
    yield run
    for name, value in before.items():
        warehouse.spark.conf.set(name, value)
