"""MLlib's FPGrowth, with one partition for each core, at which it is fastest."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow.parquet as pq
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession

from benchmarks.miners import DRIVER, JAVA_OPTIONS, main


def write_results(
    spark: SparkSession, lines: Path, support: float, folder: Path, confidence: float | None = None
) -> list[Path]:
    """Write the itemsets, and the rules if there is a confidence. Returns where."""
    cores = spark.sparkContext.defaultParallelism
    spread = spark.read.parquet(str(lines)).repartition(cores, "basket_id")
    baskets = spark.sql(
        "select collect_set(item_id) as items from {spread} group by basket_id", spread=spread
    )
    miner = FPGrowth(minSupport=support, minConfidence=confidence or 1, numPartitions=cores)
    model = miner.fit(baskets)
    results = {folder / "itemsets": model.freqItemsets}
    if confidence:
        # Without the cache, deriving the rules would mine everything again.
        model.freqItemsets.cache()
        results[folder / "rules"] = model.associationRules
    for path, result in results.items():
        result.write.parquet(str(path))
    return list(results)


def count_rows(written: list[Path]) -> Iterator[int]:
    for folder in written:
        yield sum(pq.read_metadata(file).num_rows for file in folder.glob("*.parquet"))


def mine(lines: Path, support: float, confidence: float | None) -> Iterator[int]:
    local = {"spark.driver.host": "127.0.0.1", "spark.ui.enabled": "false"}
    config = {**local, **DRIVER, "spark.driver.extraJavaOptions": JAVA_OPTIONS}
    spark = SparkSession.builder.config(map={**config}).getOrCreate()
    return count_rows(write_results(spark, lines, support, Path.cwd(), confidence))


if __name__ == "__main__":
    main(mine)
