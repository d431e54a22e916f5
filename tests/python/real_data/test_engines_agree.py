"""Spark and DuckDB publish the same tables from real data, under the keys of format 1."""

import json
from hashlib import md5

import duckdb
import pytest

pytestmark = [pytest.mark.slow, pytest.mark.engine("spark")]
TIMED = {"quantity": "quantity", "period": "month", "evaluate": True}
DATA_SETS = {
    "groceries": {"levels": ["level2", "level1"], "evaluate": True},
    "online_retail": {
        **TIMED,
        "item_name": "description",
        "amount": "quantity * unit_price",
        "ordered_at": "invoice_date",
        "customer_id": "customer_id",
        "segment_by": "country",
        "ignore_case": True,
    },
    "complete_journey": {
        **TIMED,
        "amount": "sales_value",
        "ordered_at": "transaction_timestamp",
        "customer_id": "household_id",
        "segment_by": "store_id",
        "levels": ["department"],
    },
    **{name: {"evaluate": True} for name in ("retail", "t10i4d100k", "chess", "mushroom")},
}
KEYS = {
    "items": "item_key",
    "pairs": "item_key, other_item_key",
    "itemsets": "itemset_id",
    "rules": "rule_id",
    "rule_items": "rule_id, item_key",
    "rule_trends": "rule_id, period_start",
    "bundles": "itemset_id",
    "recommendations": "item_key, rank",
    "evaluation": "method",
    "next_purchases": "item_key, next_item_key",
    "customer_offers": "customer_id, rank",
    "alternatives": "item_key, rank",
    "offer_evaluation": "method",
    "run_summary": "scope_id",
}


def key(*parts):
    numbered = {str(number): part for number, part in enumerate(parts, 1)}
    return md5(json.dumps(numbered, ensure_ascii=False, separators=(",", ":")).encode()).hexdigest()


def differences(on_duckdb, on_spark, keys):
    """How many rows differ, by column."""
    connection = duckdb.connect()
    connection.register("ours", on_duckdb)
    connection.register("theirs", on_spark)
    counts = []
    for name, kind in zip(on_duckdb.column_names, on_duckdb.schema.types, strict=True):
        is_same = f"ours.{name} is not distinct from theirs.{name}"
        if kind == "double":
            is_same += (
                f" or abs(ours.{name} - theirs.{name}) <= 1e-9 * greatest(1, abs(ours.{name}))"
            )
        elif name == "excess_revenue":
            # A double, rounded to six places.
            is_same += f" or abs(ours.{name} - theirs.{name}) <= 0.000001"
        if name not in ("build_id", "built_at", "settings"):
            counts.append(f"count(*) filter (({is_same}) is not true) as {name}")
    query = f"select {', '.join(counts)} from ours full join theirs using ({keys})"
    (row,) = connection.sql(query).to_arrow_table().to_pylist()
    return {name: count for name, count in row.items() if count}


@pytest.mark.parametrize("name", DATA_SETS)
def test_same_tables(warehouse, duckdb_session, shared, name):
    settings = {"source": shared(name), **DATA_SETS[name]}
    for engine in (duckdb_session, warehouse):
        engine.run(["run"], settings)

    found = {}
    for mart, keys in KEYS.items():
        ours = duckdb_session.connection.table(f"{duckdb_session.schema}.basketry__{mart}")
        theirs = warehouse.spark.table(f"{warehouse.schema}.basketry__{mart}")
        found[mart] = differences(ours.to_arrow_table(), theirs.toArrow(), keys)
    assert {mart: columns for mart, columns in found.items() if columns} == {}

    fold = str.lower if settings.get("ignore_case") else str
    rules = duckdb_session.rows("select * from {}rules")
    assert rules
    for rule in rules:
        scope = key(rule["segment"], rule["level"])
        sides = [sorted(map(fold, rule[side])) for side in ("antecedent", "consequent")]
        assert (rule["scope_id"], rule["rule_id"]) == (scope, key(scope, *sides))
        assert rule["rule_key"] == key(rule["level"], *sides)
        assert rule["itemset_id"] == key(scope, sorted(sides[0] + sides[1]))
    for item in duckdb_session.rows("select * from {}items"):
        assert item["item_key"] == key(item["scope_id"], fold(item["item_id"]))
