"""Programs started as users start them, with their time and peak memory."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.warehouse import ROOT

PROGRAMS = Path(sys.executable).parent
OUT_OF_MEMORY = ("MemoryError", "Out of Memory", "memory allocation of", "cannot allocate")


@dataclass(frozen=True)
class Trial:
    """A run that did not finish has a `problem` in place of its `seconds`."""

    seconds: float | None
    problem: str
    gigabytes: float
    output: str

    def cells(self) -> tuple[float | str | None, str]:
        return self.problem or self.seconds, f"{self.gigabytes:.2f}"


def environment() -> dict[str, str]:
    """This Python's programs and modules, and none of the caller's settings of dbt or profiles/."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("DBT_", "BASKETRY_"))}
    return {**kept, "PATH": f"{PROGRAMS}{os.pathsep}{kept['PATH']}", "PYTHONPATH": str(ROOT)}


def dbt_run(
    target: str, lines: Path, settings: Mapping[str, object], folder: Path, project: Path = ROOT
) -> list[str]:
    """`dbt run` on a target of profiles/, with nothing parsed before and its files in `folder`."""
    source = f"read_parquet('{lines}')" if target == "duckdb" else f"parquet.`{lines}`"
    variables = {f"basketry_{k}": v for k, v in {"source": source, **settings}.items()}
    return [
        *("dbt", "run", f"--target={target}", f"--vars={json.dumps(variables)}"),
        *(f"--project-dir={project}", f"--profiles-dir={ROOT / 'profiles'}"),
        *(f"--target-path={folder / 'target'}", f"--log-path={folder / 'logs'}"),
    ]


def resident_gigabytes(pid: int) -> float:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        family = [process, *process.children(recursive=True)]
        return sum(member.memory_info().rss for member in family) / 1e9
    return 0


def watch(
    command: Sequence[object], folder: Path, most_seconds: float, most_gigabytes: float
) -> Trial:
    """Run a command until it ends or passes a limit. Memory is sampled ten times a second."""
    log, peak, problem = folder / "output.log", 0.0, ""
    with log.open("w") as file, ThreadPoolExecutor() as pool:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=folder,
            env=environment(),
            stdout=file,
            stderr=file,
            start_new_session=True,
        )
        try:
            ending = pool.submit(process.wait)
            while not problem and wait([ending], timeout=0.1).not_done:
                peak = max(peak, resident_gigabytes(process.pid))
                if peak > most_gigabytes:
                    problem = f"over {most_gigabytes:g} GB"
                elif time.perf_counter() - start > most_seconds:
                    problem = f"over {most_seconds:g} s"
            seconds = time.perf_counter() - start
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    output = log.read_text(errors="replace")
    if process.returncode and not problem:
        # The kernel's answer to a full memory is SIGKILL.
        is_full = process.returncode == -signal.SIGKILL or any(s in output for s in OUT_OF_MEMORY)
        problem = "out of memory" if is_full else "failed"
    return Trial(None if problem else seconds, problem, peak, output)
