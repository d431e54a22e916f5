"""Full builds as the input grows, and as it is skewed."""

from benchmarks.features import report_builds
from benchmarks.workbench import Workbench

SKEWS = {
    "an item in every basket": "select distinct basket_id, 'bag' from {source}",
    "3 baskets of 5,000 items": "select concat('big ', id % 3), string(id div 3) from range(15000)",
}


def scale(bench: Workbench) -> None:
    names = bench.available("synthetic 320k", "synthetic 3.2M")
    totals = report_builds(bench, {name: (name, {}) for name in names})
    if len(totals) == 2:
        growth = totals["synthetic 3.2M"] / totals["synthetic 320k"]
        print(f"\nTen times the data takes {growth:.1f} times as long.")


def skew(bench: Workbench) -> None:
    name = "synthetic 100k"
    source = bench.source(name)
    builds: dict[str, dict[str, object]] = {name: {}}
    for number, (label, extra_lines) in enumerate(SKEWS.items()):
        bench.warehouse.spark.sql(
            f"create table default.skew_{number} using parquet as"
            f" select * from {source} union all {extra_lines.format(source=source)}"
        )
        builds[f"with {label}"] = {"source": f"default.skew_{number}"}
    builds["in 5,000 segments"] = {"segment_by": "int(basket_id) % 5000"}
    report_builds(bench, {label: (name, settings) for label, settings in builds.items()})
