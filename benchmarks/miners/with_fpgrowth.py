"""MLlib's FPGrowth."""

from collections.abc import Iterator
from pathlib import Path

from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession

from benchmarks.miners import CONFIDENCE, DRIVER, JAVA_OPTIONS, main


def write_results(
    spark: SparkSession, lines: Path, support: float, folder: Path, partitions: int
) -> Iterator[Path]:
    """Write the itemsets and then the rules, and yield where."""
    spread = spark.read.parquet(str(lines)).repartition(partitions, "basket_id")
    baskets = spark.sql(
        "select collect_set(item_id) as items from {spread} group by basket_id", spread=spread
    )
    miner = FPGrowth(minSupport=support, minConfidence=CONFIDENCE, numPartitions=partitions)
    try:
        model = miner.fit(baskets.cache())
        # Without the cache, deriving the rules would mine everything again.
        model.freqItemsets.cache().write.parquet(str(folder / "itemsets"), mode="overwrite")
        yield folder / "itemsets"
        model.associationRules.write.parquet(str(folder / "rules"), mode="overwrite")
        yield folder / "rules"
    finally:
        spark.catalog.clearCache()


def mine(lines: Path, support: float, folder: Path) -> Iterator[int]:
    local = {"spark.driver.host": "127.0.0.1", "spark.ui.enabled": "false"}
    config = {**local, **DRIVER, "spark.driver.extraJavaOptions": JAVA_OPTIONS}
    spark = SparkSession.builder.config(map={**config}).getOrCreate()
    cores = spark.sparkContext.defaultParallelism
    for written in write_results(spark, lines, support, folder, cores):
        yield spark.read.parquet(str(written)).count()


if __name__ == "__main__":
    main(mine)
