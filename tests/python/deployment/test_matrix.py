"""The table formats and Spark versions that the cluster tests leave out."""

import json

import pytest
from deployment.servers import ThriftServer, finish

from benchmarks.warehouse import ROOT

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("version", "table_format"), [("4", "iceberg"), ("3.5", "delta"), ("3.5", "iceberg")]
)
def test_same_rules(
    tmp_path, consumer, settings, embedded_rules, rules_query, version, table_format
):
    given = {f"basketry_{name}": value for name, value in settings.items()}
    with ThriftServer(tmp_path, version, table_format) as server:
        for selection in ("+basketry__rules", "int_basketry__rule_counts basketry__rules"):
            variables = json.dumps({**given, "file_format": table_format})
            finish(server.start_dbt(consumer, "shop", "run", "-s", selection, "--vars", variables))
        assert server.query(rules_query.format("shop_affinity.basketry__")) == embedded_rules
        described = server.query("describe extended shop_affinity.basketry__rules")
        assert ("Provider", table_format, "") in described
        # Replaced in place, not dropped and created again: the first build is still in its history.
        history = {
            "delta": "describe history {}",
            "iceberg": "select * from spark_catalog.{}.snapshots",
        }
        assert len(server.query(history[table_format].format("shop_affinity.basketry__rules"))) == 2


def test_every_feature_gives_the_same_on_spark_3(tmp_path, warehouse, settings):
    features = {
        **settings,
        "item_name": "upper(item_id)",
        "amount": "length(item_id) / 4",
        "ordered_at": "date_add(date'2026-01-01', int(basket_id) % 90)",
        "segment_by": "int(basket_id) % 2",
        "levels": [{"name": "initial", "column": "left(item_id, 1)"}],
        "min_support": "auto",
        "max_itemsets": 2000,
        "min_confidence": 0.3,
        "max_length": 0,
        "max_consequent_length": 2,
        "max_basket_size": 20,
        "exclude_items": ["soda", "it's ${no} \\item"],
        "ignore_case": True,
        "period": "month",
        "evaluate": True,
    }
    results = warehouse.dbt("run", **features)
    marts = [r.node for r in results if r.node.name.startswith("basketry__")]
    assert len(marts) == 9
    variables = json.dumps({f"basketry_{name}": value for name, value in features.items()})
    with ThriftServer(tmp_path, "3.5", "delta") as server:
        finish(server.start_dbt(ROOT, warehouse.schema, "build", "--vars", variables))
        for mart in marts:
            columns = ", ".join(
                f"float({name})" if column.data_type == "double" else name
                for name, column in mart.columns.items()
                if name not in ("build_id", "built_at")
            )
            query = f"select count(*), sum(hash({columns})) from {mart.relation_name}"
            assert server.query(query) == [tuple(warehouse.spark.sql(query).first())], mart.name
