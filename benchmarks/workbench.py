"""What the benchmarks share: the data, a warm session, a stopwatch and a way to print."""

import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from benchmarks.miners import DRIVER, JAVA_OPTIONS
from benchmarks.synthetic import write_catalogue_sales
from benchmarks.warehouse import SHARED_DATA, Warehouse, parquet_source

SYNTHETIC = {
    "warm-up": 20_000,
    "synthetic 100k": 100_000,
    "synthetic 320k": 320_000,
    "synthetic 1M": 1_000_000,
    "synthetic 3.2M": 3_200_000,
}


class Workbench:
    def __init__(self, folder: Path, skipped: list[str]) -> None:
        self.folder = folder
        self.skipped = skipped

    @cached_property
    def warehouse(self) -> Warehouse:
        """Spark's default SQL settings and an 8 GB driver, warmed by two small builds."""
        warehouse = Warehouse(self.folder, DRIVER, JAVA_OPTIONS)
        settings = {"source": self.source("warm-up"), "min_support": 0.0005, "max_length": 0}
        for _ in range(2):
            warehouse.run(["run", "--select", "+basketry__itemsets", "+basketry__rules"], settings)
        return warehouse

    def available(self, *names: str) -> list[str]:
        """Those of the data sets that are wanted and here. Missing ones are named."""
        wanted = [name for name in names if name not in self.skipped]
        found = [name for name in wanted if name in SYNTHETIC or self.path(name).exists()]
        if missing := [name for name in wanted if name not in found]:
            print(f"Skipped, as not in {SHARED_DATA}: {', '.join(missing)}\n")
        return found

    def path(self, name: str) -> Path:
        path = (self.folder if name in SYNTHETIC else SHARED_DATA) / f"{name}.parquet"
        if name in SYNTHETIC and not path.exists():
            write_catalogue_sales(path, SYNTHETIC[name])
        return path

    def source(self, name: str) -> str:
        return parquet_source(self.path(name))

    def build(
        self, name: str, *selection: str, **settings: object
    ) -> tuple[float, dict[str, float]]:
        """Seconds for a `dbt run` of an already parsed project, and for each of its models."""
        given = {"source": self.source(name), **settings}
        command = ["run", "--select", *selection] if selection else ["run"]
        self.warehouse.invoke(["parse"], given)
        start = time.perf_counter()
        results = self.warehouse.run(command, given)
        return time.perf_counter() - start, {r.node.name: r.execution_time for r in results}

    def drain(self, query: str) -> float:
        """Seconds to compute every row of a query and discard it."""
        writer = self.warehouse.spark.sql(query).write.format("noop").mode("overwrite")
        return seconds(writer.save)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def header(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells: object) -> None:
    shown = (
        f"{c:.1f}" if isinstance(c, float) else f"{c:,}" if isinstance(c, int) else c for c in cells
    )
    print(f"| {' | '.join(map(str, shown))} |", flush=True)
