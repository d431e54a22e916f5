"""Each tool in a new process: Parquet in, itemsets of every length written."""

import re
import shutil
import subprocess
import sys

import duckdb

from benchmarks import datasets
from benchmarks.processes import Trial, dbt_run
from benchmarks.warehouse import ROOT
from benchmarks.workbench import Workbench, header, ratio, row

TOOLS = ["basketry", "pyfim", "rusket", "mlxtend", "arules", "fpgrowth"]
ROWS = [
    *("online_retail", "complete_journey", "chess", "chess-rules"),
    *("synthetic-100k", "synthetic-1M", "synthetic-3.2M", "synthetic-10M"),
]
CONFIDENCE = 0.5
# DuckDB takes what memory it may. On these rows basketry also runs with this `memory_limit`.
LIMITS = {"synthetic-3.2M": "600MB", "synthetic-10M": "2GB"}


def has_arules() -> bool:
    probe = ["Rscript", "-e", "library(arules); library(nanoparquet)"]
    return (
        bool(shutil.which("Rscript")) and not subprocess.run(probe, capture_output=True).returncode
    )


def mine_with_basketry(
    bench: Workbench, data: str, with_rules: bool, limit: str
) -> tuple[Trial, list[int]]:
    folder = bench.new_folder()
    marts = ["basketry__itemsets", "basketry__rules"] if with_rules else ["basketry__itemsets"]
    support = datasets.SUPPORTS[data]
    settings = {"min_support": support, "max_length": 0, "min_confidence": CONFIDENCE}
    command = dbt_run("duckdb", datasets.path(data), settings, folder)
    if limit:
        command = ["env", f"BASKETRY_DUCKDB_MEMORY={limit}", *command]
    trial = bench.attempt([*command, "--select", *(f"+{mart}" for mart in marts)], folder)
    if trial.problem:
        return trial, []
    with duckdb.connect(folder / "warehouse.duckdb") as warehouse:
        return trial, [len(warehouse.sql(f"from basketry.{mart}")) for mart in marts]


def mine_with(tool: str, bench: Workbench, data: str, with_rules: bool) -> tuple[Trial, list[int]]:
    if tool.startswith("basketry"):
        return mine_with_basketry(bench, data, with_rules, limit=tool.partition(" in ")[2])
    program = [sys.executable, "-m", f"benchmarks.miners.with_{tool}"]
    if tool == "arules":
        program = ["Rscript", str(ROOT / "benchmarks" / "miners" / "with_arules.R")]
    job = [datasets.path(data), datasets.SUPPORTS[data], *([CONFIDENCE] if with_rules else [])]
    trial = bench.attempt([*program, *job], bench.new_folder())
    totals = [] if trial.problem else re.findall(r"written: (\d+)", trial.output)
    return trial, list(map(int, totals))


def run(bench: Workbench, rows: list[str]) -> None:
    tools = [tool for tool in TOOLS if tool in bench.tools]
    if "arules" in tools and not has_arules():
        print("arules is skipped: it needs Rscript, with arules and nanoparquet.\n")
        tools.remove("arules")
    header("Data", "Tool", "Itemsets", "Rules", "Seconds", "Peak memory, GB", "Time / basketry's")
    for name in rows:
        data, with_rules = name.removesuffix("-rules"), name.endswith("-rules")
        if not datasets.is_here(data):
            continue
        seconds: dict[str, float | None] = {}
        expected: list[int] = []
        limited = [f"basketry in {LIMITS[name]}"] if name in LIMITS and "basketry" in tools else []
        for tool in [*tools, *limited]:
            trial, totals = mine_with(tool, bench, data, with_rules)
            seconds[tool], expected = trial.seconds, expected or totals
            against_ours = ratio(trial.seconds, seconds.get("basketry"))
            row(name, tool, *[*totals, None, None][:2], *trial.cells(), against_ours)
            if not trial.problem and totals != expected:
                bench.fault(f"On {name}, {tool} found {totals} and the first tool {expected}.")
