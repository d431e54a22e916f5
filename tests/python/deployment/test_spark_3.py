"""Every feature on Spark 3.5, which is not in ANSI mode, against DuckDB."""

import pytest
from deployment.servers import ThriftWarehouse

from benchmarks.warehouse import ROOT, DuckDBWarehouse

pytestmark = [pytest.mark.slow, pytest.mark.engine("spark")]
FEATURES = {
    "item_name": "upper(item_id)",
    "quantity": "quantity",
    "amount": "amount",
    "ordered_at": "ordered_at",
    "customer_id": "customer_id",
    "segment_by": "store",
    "levels": ["category"],
    "max_itemsets": 300,
    "min_confidence": 0.3,
    "max_length": 0,
    "max_consequent_length": 2,
    "max_basket_size": 10,
    "exclude_items": ["onions", "it's ${no} \\item"],
    "ignore_case": True,
    "period": "month",
    "evaluate": True,
}
READ_AS = {
    "date": "cast({} as string)",
    "timestamp": "left(cast({} as string), 19)",
    "decimal": "cast({} as double)",
}
COMPILED = {"spark.sql.codegen.wholeStage": "true", "spark.sql.codegen.factoryMode": "FALLBACK"}


def comparable(value):
    return pytest.approx(value, rel=1e-6, abs=1e-9) if isinstance(value, float) else value


def in_order(rows):
    """Sorted by the columns that both engines give exactly."""
    return sorted(rows, key=lambda row: [str(v) for v in row.values() if isinstance(v, str | int)])


def test_every_mart_equals_duckdbs(spark_3, tmp_path_factory):
    duckdb = DuckDBWarehouse(tmp_path_factory.mktemp("duckdb"))
    spark = ThriftWarehouse(tmp_path_factory.mktemp("spark"), spark_3.port, COMPILED)
    source = duckdb.folder / "lines.parquet"
    shop = ROOT / "seeds" / "sample_shop.csv"
    duckdb.execute(f"copy (from '{shop}' where basket_id <= 1000) to '{source}'")
    results = duckdb.dbt("run", source=source, **FEATURES)
    spark.dbt("run", source=source, **FEATURES)

    marts = [r.node for r in results if r.node.config.materialized == "basketry_mart"]
    assert len(marts) == len(list(ROOT.glob("models/marts/*.sql")))
    for mart in marts:
        columns = ", ".join(
            READ_AS.get(column.data_type.partition("(")[0], "{}").format(name) + f" as {name}"
            for name, column in mart.columns.items()
            if name not in ("build_id", "built_at")
        )
        expected, found = (
            in_order(warehouse.execute(f"select {columns} from {warehouse.schema}.{mart.name}"))
            for warehouse in (duckdb, spark)
        )
        assert expected, mart.name
        assert found == [{k: comparable(v) for k, v in row.items()} for row in expected], mart.name
