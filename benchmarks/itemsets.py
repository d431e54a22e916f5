"""Frequent itemsets and rules in one warm session, from Parquet in to results written."""

import time
from statistics import geometric_mean

from benchmarks.miners import with_basketry, with_fpgrowth
from benchmarks.workbench import Workbench, header, row

SUPPORTS = {
    "online_retail": 0.01,
    "retail": 0.001,
    "t10i4d100k": 0.00025,
    "complete_journey": 0.0001,
    "chess": 0.6,
    "mushroom": 0.1,
    "synthetic 1M": 0.0005,
}
RETAIL = list(SUPPORTS)[:4]
# These have millions of rules. The comparison with all peers times those of chess.
DENSE = ["chess", "mushroom"]


def fpgrowth(bench: Workbench, name: str, support: float, partitions: int) -> list[float]:
    """Seconds until the itemsets are written, and until the rules are."""
    lines, spark, start = bench.path(name), bench.warehouse.spark, time.perf_counter()
    stages = with_fpgrowth.write_results(spark, lines, support, bench.folder, partitions)
    return [time.perf_counter() - start for _ in stages]


def check_equal(bench: Workbench, mart: str, our_columns: str, peer_columns: str) -> int:
    spark = bench.warehouse.spark
    ours = spark.sql(f"select {our_columns} from basketry.basketry__{mart}")
    peers = spark.sql(f"select {peer_columns} from parquet.`{bench.folder / mart}`")
    count = ours.count()
    if count != peers.count() or not peers.subtract(ours).isEmpty():
        raise AssertionError(f"basketry and FPGrowth found different {mart}")
    return count


def against_fpgrowth(bench: Workbench) -> None:
    """Each side's best of two runs."""
    cores = bench.warehouse.spark.sparkContext.defaultParallelism
    fpgrowth(bench, "warm-up", 0.001, cores)
    names, ratios, rule_rows = bench.available(*SUPPORTS), {}, []
    header("Data", "Itemsets", "FPGrowth, s", "basketry, s", "Of it outside the models, s", "Ratio")
    for name in names:
        support = SUPPORTS[name]
        settings = with_basketry.settings_for(support)
        runs = [bench.build(name, *with_basketry.STAGES["itemsets"], **settings) for _ in range(2)]
        total, models = min(runs, key=lambda run: run[0])

        first = fpgrowth(bench, name, support, cores)
        # One partition per core is FPGrowth's best, except that a single one can win a short job.
        second = fpgrowth(bench, name, support, 1 if first[0] < 20 else cores)
        peer, peer_with_rules = map(min, first, second)

        text = "sort_array(cast({} as array<string>))".format
        itemsets = check_equal(bench, "itemsets", "items, basket_count", f"{text('items')}, freq")
        ratios[name] = peer / total
        row(name, itemsets, peer, total, total - sum(models.values()), f"{ratios[name]:.2f}x")
        if name not in DENSE:
            total += bench.build(name, *with_basketry.STAGES["rules"], **settings)[0]
            sides = f"{text('antecedent')}, {text('consequent')}"
            rules = check_equal(bench, "rules", sides, sides)
            ratio = f"{peer_with_rules / total:.2f}x"
            rule_rows.append((name, rules, peer_with_rules, total, ratio))
    if set(RETAIL) <= set(ratios):
        mean = geometric_mean(ratios[name] for name in RETAIL)
        print(f"\nGeometric mean of the first four: {mean:.2f}x")
    header("Itemsets, then rules", "Rules", "FPGrowth, s", "basketry, s", "Ratio")
    for cells in rule_rows:
        row(*cells)


def pruned_against_direct(bench: Workbench) -> None:
    header("Pairs of 100,000 synthetic baskets", "Kept", "Seconds")
    for label, support, count in (("Apriori, support 0.0005", 0.0005, 2), ("Direct", 0, 1)):
        model = "int_basketry__pair_counts"
        _, models = bench.build("synthetic 100k", f"+{model}", min_support=support, min_count=count)
        row(label, bench.warehouse.spark.table(f"basketry.{model}").count(), models[model])
