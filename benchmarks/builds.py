"""Full builds in a warm engine: what each feature costs, and what scale and skew do."""

from collections import defaultdict
from typing import Any

import duckdb

from benchmarks import datasets
from benchmarks.warehouse import ROOT, BuildError, DuckDBWarehouse
from benchmarks.workbench import Workbench, first_build, header, row, slowest

TIME = {"ordered_at": "transaction_timestamp"}
FEATURES: dict[str, dict[str, object]] = {
    "defaults": {},
    "revenue": {"amount": "sales_value"},
    "trends": {**TIME, "period": "month"},
    "segments": {"segment_by": "store_id"},
    "levels": {"levels": ["product_type", "product_category", "department"]},
    "customers": {**TIME, "customer_id": "household_id"},
    "evaluation": {"evaluate": True},
}
FEATURES["everything"] = {key: value for added in FEATURES.values() for key, value in added.items()}
EXTRA_LINES = {
    "item-in-every-basket": "select distinct basket_id, -1 from lines",
    "3-baskets-of-5000-items": "select -1 - range % 3, range // 3 from range(15000)",
}
# The data and the settings of each row.
ROWS: dict[str, tuple[str, dict[str, object]]] = {
    **{k: ("complete_journey", {"quantity": "quantity", **v}) for k, v in FEATURES.items()},
    **{f"synthetic-{size}": (f"synthetic-{size}", {}) for size in ("100k", "320k", "1M", "3.2M")},
    **{name: ("synthetic-100k", {}) for name in EXTRA_LINES},
    "5000-segments": ("synthetic-100k", {"segment_by": "basket_id % 5000"}),
}
# Models that are counted apart from their folder.
APART = {
    "significance": ["band_counts", "links"],
    "bundles": ["bundles"],
    "customers": ["next_purchases", "customer_offers", "alternatives", "offer_evaluation"],
}


def seconds_by_part(results: Any) -> dict[str, float]:
    parts = {model: part for part, models in APART.items() for model in models}
    seconds: dict[str, float] = defaultdict(float)
    for result in results:
        model, folder = result.node.name.split("__")[1], result.node.fqn[1]
        seconds[parts.get(model, folder)] += result.execution_time
    return seconds


def run(bench: Workbench, rows: list[str]) -> None:
    warehouse = bench.spark if bench.engine == "spark" else DuckDBWarehouse(bench.new_folder())
    first_build(warehouse, [], {"source": datasets.path("synthetic-10k"), "min_support": 0.002})
    parts = sorted({*APART, *(path.parent.name for path in ROOT.glob("models/*/*.sql"))})
    header(f"Build on {bench.engine}", "Rules", "Total, s", *parts, "dbt", "Slowest models")
    for name in rows:
        data, settings = ROWS[name]
        if not datasets.is_here(data):
            continue
        lines = datasets.path(data)
        if name in EXTRA_LINES:
            query = f"with lines as (from '{lines}') from lines union all {EXTRA_LINES[name]}"
            lines = bench.new_folder() / "skewed.parquet"
            duckdb.execute(f"copy ({query}) to '{lines}'")
        try:
            # On two threads a model's time would include waiting for the other's work.
            total, results = first_build(warehouse, ["--threads=1"], {"source": lines, **settings})
        except BuildError as error:
            row(name, "failed")
            bench.fault(str(error))
            continue
        (rules,) = warehouse.rows("select count(*) from {}rules")[0].values()
        seconds = seconds_by_part(results)
        outside = total - sum(seconds.values())
        row(name, rules, total, *(seconds[part] for part in parts), outside, slowest(results, 3))
