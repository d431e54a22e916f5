import pytest


@pytest.fixture(scope="module")
def build(warehouse, shared):
    """Run some models on a reference data set."""

    def run(name, *selection, **settings):
        selector = ["--select", *selection] if selection else []
        warehouse.dbt("run", *selector, source=shared(name), **settings)

    return run
