"""Frequent itemsets, from Parquet in to itemsets written."""

from statistics import geometric_mean

from pyspark.ml.fpm import FPGrowth

from benchmarks.workbench import Workbench, header, row, seconds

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


def fpgrowth(bench: Workbench, name: str, support: float, partitions: int) -> None:
    spark = bench.warehouse.spark
    lines = f"select /*+ repartition({partitions}, basket_id) */ * from {bench.source(name)}"
    baskets = spark.sql(f"select collect_set(item_id) as items from ({lines}) group by basket_id")
    model = FPGrowth(minSupport=support, numPartitions=partitions).fit(baskets.cache())
    model.freqItemsets.write.parquet(str(bench.folder / "fpgrowth"), mode="overwrite")
    baskets.unpersist()


def check_equal(bench: Workbench) -> int:
    spark = bench.warehouse.spark
    ours = spark.sql("select items, basket_count from basketry.basketry__itemsets")
    peers = spark.read.parquet(str(bench.folder / "fpgrowth"))
    peers = peers.selectExpr("sort_array(cast(items as array<string>))", "freq")
    count = ours.count()
    if count != peers.count() or not peers.subtract(ours).isEmpty():
        raise AssertionError("basketry and FPGrowth found different itemsets")
    return count


def against_fpgrowth(bench: Workbench) -> None:
    cores = bench.warehouse.spark.sparkContext.defaultParallelism
    fpgrowth(bench, "warm-up", 0.001, cores)
    names, ratios = bench.available(*SUPPORTS), {}
    header("Data", "Itemsets", "FPGrowth, s", "basketry, s", "Of it outside the models, s", "Ratio")
    for name in names:
        support = SUPPORTS[name]
        total, models = bench.build(name, "+basketry__itemsets", min_support=support, max_length=0)
        peer = seconds(fpgrowth, bench, name, support, cores)
        # One partition per core is FPGrowth's best, except that a single one can win a short job.
        if peer < 20:
            peer = min(peer, seconds(fpgrowth, bench, name, support, 1))
        ratios[name] = peer / total
        overhead = total - sum(models.values())
        row(name, check_equal(bench), peer, total, overhead, f"{ratios[name]:.2f}x")
    if set(RETAIL) <= set(ratios):
        print(
            f"\nGeometric mean of the first four: {geometric_mean(ratios[n] for n in RETAIL):.2f}x"
        )


def pruned_against_direct(bench: Workbench) -> None:
    header("Pairs of 100,000 synthetic baskets", "Kept", "Seconds")
    for label, support, count in (("Apriori, support 0.0005", 0.0005, 2), ("Direct", 0, 1)):
        model = "int_basketry__pair_counts"
        _, models = bench.build("synthetic 100k", f"+{model}", min_support=support, min_count=count)
        row(label, bench.warehouse.spark.table(f"basketry.{model}").count(), models[model])
