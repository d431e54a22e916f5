"""basketry against FPGrowth in one Spark session: Parquet in, itemsets of every length written."""

from statistics import geometric_mean

from benchmarks import datasets
from benchmarks.miners import with_fpgrowth
from benchmarks.workbench import Workbench, first_build, header, ratio, row, slowest, timed

SPARSE = ["online_retail", "retail", "t10i4d100k", "complete_journey"]
ROWS = [*SPARSE, "chess", "synthetic-1M"]
WARM_UP = "synthetic-10k", 0.002


def race(
    bench: Workbench, name: str, support: float
) -> tuple[int | None, float | None, float | None, str]:
    """The number of itemsets, FPGrowth's seconds, basketry's, and its slowest models."""
    warehouse, lines = bench.spark, datasets.path(name)
    totals: list[int] = []
    ours, theirs, models = None, None, ""
    if "basketry" in bench.tools:
        settings = {"source": lines, "min_support": support, "max_length": 0}
        ours, results = first_build(warehouse, ["--select=+basketry__itemsets"], settings)
        models = slowest(results, 6)
        totals += warehouse.rows("select count(*) from {}itemsets")[0].values()
    if "fpgrowth" in bench.tools:
        job = warehouse.spark, lines, support, bench.new_folder()
        theirs, written = timed(with_fpgrowth.write_results, *job)
        totals += with_fpgrowth.count_rows(written)
    if len(set(totals)) > 1:
        bench.fault(f"On {name}, basketry found {totals[0]} itemsets and FPGrowth {totals[1]}.")
    return max(totals, default=None), theirs, ours, models


def run(bench: Workbench, rows: list[str]) -> None:
    race(bench, *WARM_UP)
    header("Data", "Support", "Itemsets", "FPGrowth, s", "basketry, s", "Ratio", "Slowest models")
    sparse_ratios = {}
    for name in filter(datasets.is_here, rows):
        support = datasets.SUPPORTS[name]
        itemsets, theirs, ours, models = race(bench, name, support)
        row(name, str(support), itemsets, theirs, ours, ratio(theirs, ours), models)
        if name in SPARSE and theirs and ours:
            sparse_ratios[name] = theirs / ours
            if len(sparse_ratios) == len(SPARSE):
                mean = ratio(geometric_mean(sparse_ratios.values()), 1)
                row("geometric mean of the four sparse sets", "", "", "", "", mean, "")
