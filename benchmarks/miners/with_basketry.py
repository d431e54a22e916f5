"""basketry through dbt, on a new embedded warehouse."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.miners import CONFIDENCE, DRIVER, JAVA_OPTIONS, main
from benchmarks.warehouse import Warehouse, parquet_source

STAGES = {
    "itemsets": ["+basketry__itemsets"],
    "rules": ["+basketry__rules", "--exclude", "+basketry__itemsets"],
}


def settings_for(support: float) -> dict[str, object]:
    return {"min_support": support, "max_length": 0, "min_confidence": CONFIDENCE}


def mine(lines: Path, support: float, folder: Path) -> Iterator[int]:
    warehouse = Warehouse(folder, DRIVER, JAVA_OPTIONS)
    settings = {"source": parquet_source(lines), **settings_for(support)}
    for mart, selection in STAGES.items():
        warehouse.run(["run", "--select", *selection], settings)
        yield warehouse.spark.table(f"basketry.basketry__{mart}").count()


if __name__ == "__main__":
    main(mine)
