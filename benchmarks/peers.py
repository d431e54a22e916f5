"""Each tool from a cold start, in a process of its own: time to itemsets and rules, and memory."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import psutil

from benchmarks.chart import draw
from benchmarks.itemsets import SUPPORTS
from benchmarks.miners import CONFIDENCE
from benchmarks.warehouse import ROOT
from benchmarks.workbench import Workbench, header, row

DATA = ["online_retail", "complete_journey", "chess", "synthetic 1M"]
MOST_SECONDS = 300
MOST_GB = 12


@dataclass
class Trial:
    counts: list[int]
    seconds: list[float]
    peak_gb: float
    stopped: str


def programs() -> dict[str, list[str]]:
    found = {
        tool: [sys.executable, "-m", f"benchmarks.miners.with_{tool.lower()}"]
        for tool in ("basketry", "FPGrowth", "mlxtend", "PyFIM")
    }
    if rscript := shutil.which("Rscript"):
        found["arules"] = [rscript, "benchmarks/miners/with_arules.R"]
    else:
        print("Skipped, as Rscript is not on the PATH: arules\n")
    return found


def resident_gb(process: psutil.Process) -> float:
    with contextlib.suppress(psutil.NoSuchProcess):
        return sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]) / 1e9
    return 0


def attempt(command: list[str]) -> Trial:
    """Run a miner until it ends or passes a limit, and note when it prints each count."""
    trial, start = Trial([], [], 0, ""), time.perf_counter()
    with tempfile.TemporaryFile("w+") as log, ThreadPoolExecutor() as pool:
        process = psutil.Popen(
            command, cwd=ROOT, stdout=subprocess.PIPE, stderr=log, start_new_session=True
        )
        printed = pool.submit(
            list, ((line, time.perf_counter() - start) for line in process.stdout)
        )
        try:
            while process.poll() is None and not trial.stopped:
                trial.peak_gb = max(trial.peak_gb, resident_gb(process))
                if trial.peak_gb > MOST_GB:
                    trial.stopped = f"over {MOST_GB} GB"
                elif time.perf_counter() - start > MOST_SECONDS:
                    trial.stopped = f"over {MOST_SECONDS} s"
                time.sleep(0.2)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        for line, elapsed in printed.result():
            if line.strip().isdigit():
                trial.counts.append(int(line))
                trial.seconds.append(elapsed)
        if process.wait() and not trial.stopped:
            log.seek(0)
            if "MemoryError" not in (errors := log.read()):
                raise RuntimeError(f"{command} failed:\n{errors[-3000:]}")
            trial.stopped = f"over {MOST_GB} GB"
    return trial


def from_a_cold_start(bench: Workbench) -> None:
    names, tools = bench.available(*DATA), programs()
    header("Data", "Tool", "Itemsets, s", "With rules, s", "Peak memory, GB")
    figures: dict[str, dict[str, list[float | str]]] = {name: {} for name in names}
    for name in names:
        expected: list[int] = []
        for tool, program in tools.items():
            with tempfile.TemporaryDirectory(dir=bench.folder) as folder:
                job = [bench.path(name), SUPPORTS[name], folder, CONFIDENCE]
                trial = attempt([*program, *map(str, job)])
            expected = expected or trial.counts
            if trial.counts != expected[: len(trial.counts)]:
                raise AssertionError(f"{tool} found {trial.counts}, and basketry {expected}")
            times: list[float | str] = [*trial.seconds, trial.stopped, trial.stopped]
            figures[name][tool] = [*times[:2], trial.stopped or trial.peak_gb]
            row(name, tool, *figures[name][tool])
    draw(figures, ["Seconds to itemsets", "Seconds to itemsets and rules", "Peak memory, GB"])
