"""What the sections share: the options, warm engines, a stopwatch and a way to print."""

import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmarks.miners import DRIVER, JAVA_OPTIONS
from benchmarks.processes import Trial, watch
from benchmarks.warehouse import SparkWarehouse, Warehouse


@dataclass
class Workbench:
    folder: Path
    tools: Sequence[str]
    engine: str
    most_seconds: float
    most_gigabytes: float
    faults: int = 0

    @cached_property
    def spark(self) -> SparkWarehouse:
        return SparkWarehouse(self.new_folder(), DRIVER, JAVA_OPTIONS)

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def attempt(self, command: Sequence[object], folder: Path) -> Trial:
        """Run a new process in `folder`, within the limits."""
        trial = watch(command, folder, self.most_seconds, self.most_gigabytes)
        if trial.problem == "failed":
            self.fault(f"{' '.join(map(str, command))} failed:\n{trial.output[-2000:]}")
        return trial

    def fault(self, message: str) -> None:
        """Report a fault and go on with the other rows. The benchmark fails at its end."""
        self.faults += 1
        print(message, file=sys.stderr, flush=True)


def first_build(
    warehouse: Warehouse, options: Sequence[str], settings: Mapping[str, object]
) -> tuple[float, Any]:
    """Seconds and results of a `dbt run` that parses the project and fills a new schema."""
    warehouse.schema = f"run_{time.monotonic_ns()}"
    return timed(warehouse.run, ["run", "--no-partial-parse", *options], settings)


def timed(work: Callable[..., object], *arguments: object) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def slowest(results: Any, count: int) -> str:
    ranked = sorted(results, key=lambda result: -result.execution_time)[:count]
    shown = (f"{result.node.name} {result.execution_time:.1f}" for result in ranked)
    return ", ".join(shown).replace("int_basketry__", "")


def ratio(seconds: float | None, baseline: float | None) -> str:
    return f"{seconds / baseline:.2f}x" if seconds and baseline else ""


def header(*titles: str) -> None:
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells: object) -> None:
    formats = {float: "{:.1f}", int: "{:,}", type(None): ""}
    shown = (formats.get(type(cell), "{}").format(cell) for cell in cells)
    print(f"| {' | '.join(shown)} |", flush=True)
