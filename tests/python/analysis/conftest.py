import pytest
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.adapters.spark.connections import SparkConnectionManager


@pytest.fixture
def intercept(warehouse, monkeypatch):
    """Route each statement through `handler(sql, send)`, which returns what `send()` does."""
    manager = {"duckdb": DuckDBConnectionManager, "spark": SparkConnectionManager}[warehouse.engine]
    add_query = manager.add_query

    def install(handler):
        def intercepted(self, sql, *arguments, **options):
            return handler(sql, lambda: add_query(self, sql, *arguments, **options))

        monkeypatch.setattr(manager, "add_query", intercepted)

    return install


@pytest.fixture
def statements(intercept):
    sent = []
    intercept(lambda sql, send: sent.append(sql) or send())
    return sent
