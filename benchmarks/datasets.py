"""The benchmarks' data by name: synthetic files, generated once and kept, and public ones."""

import os
from pathlib import Path

from benchmarks.synthetic import write_pattern_sales
from benchmarks.warehouse import ROOT, SHARED_DATA

CACHE = Path(os.environ.get("BASKETRY_BENCH_DATA", ROOT / ".benchmark_cache")).absolute()
SYNTHETIC = {
    "synthetic-10k": 10_000,
    "synthetic-100k": 100_000,
    "synthetic-320k": 320_000,
    "synthetic-1M": 1_000_000,
    "synthetic-3.2M": 3_200_000,
    "synthetic-10M": 10_000_000,
}
SUPPORTS = {
    **dict.fromkeys(SYNTHETIC, 0.0005),
    "online_retail": 0.01,
    "retail": 0.001,
    "t10i4d100k": 0.00025,
    "complete_journey": 0.0001,
    "chess": 0.6,
}


def path(name: str) -> Path:
    file = (CACHE if name in SYNTHETIC else SHARED_DATA) / f"{name}.parquet"
    if name in SYNTHETIC and not file.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        unfinished = file.with_suffix(".part")
        write_pattern_sales(unfinished, SYNTHETIC[name])
        unfinished.replace(file)
    return file


def is_here(name: str) -> bool:
    """Whether a data set can be had. If not, a row says so."""
    if not (found := path(name).exists()):
        print(f"| {name} | skipped: not in {SHARED_DATA} |", flush=True)
    return found
