"""The command from a cold start, report included, against a dbt project that does nothing."""

import json
from functools import partial

import duckdb

import basketry
from benchmarks import datasets
from benchmarks.processes import Trial
from benchmarks.workbench import Workbench, header, ratio, row, timed

# The data and the flags of each row.
ROWS = {
    "groceries": ("groceries", ""),
    "online_retail": ("online_retail", "--segment-by country --period month"),
    "second-call": ("groceries", ""),
    "synthetic-3.2M": ("synthetic-3.2M", "--memory 4g"),
}
TRIVIAL_MODELS = 30
RUNS = 5


def run_trivial_project(bench: Workbench) -> Trial:
    folder = bench.new_folder()
    output = {"type": "duckdb", "path": "trivial.duckdb", "threads": 2}
    profiles = {"trivial": {"target": "file", "outputs": {"file": output}}}
    (folder / "profiles.yml").write_text(json.dumps(profiles))
    (folder / "dbt_project.yml").write_text("{name: trivial, profile: trivial}")
    (folder / "models").mkdir()
    for number in range(TRIVIAL_MODELS):
        model = "{{ config(materialized='table') }} select 1 as one"
        (folder / "models" / f"model_{number}.sql").write_text(model)
    return bench.attempt(["dbt", "run", "--no-send-anonymous-usage-stats"], folder)


def middle(trials: list[Trial]) -> Trial:
    """The trial of median time, or one that did not finish."""
    ranked = sorted(trials, key=lambda trial: trial.seconds or 0)
    return ranked[0] if ranked[0].problem else ranked[len(ranked) // 2]


def run(bench: Workbench, rows: list[str]) -> None:
    header("Run", "Seconds", "Peak memory, GB", "Trivial project, s", "Ratio")
    for name in rows:
        data, flags = ROWS[name]
        if not datasets.is_here(data):
            continue
        folder, lines = bench.new_folder(), datasets.path(data)
        if name == "second-call":
            call = partial(basketry.run, lines, scratch=folder, progress=False)
            call()
            row(f"a second `basketry.run` on {data}", timed(call)[0], "", "", "")
            continue
        if name == "online_retail":
            lines = folder / f"{data}.csv"
            duckdb.read_parquet(str(datasets.path(data))).write_csv(str(lines))
        # In turns, so that a slow spell of the machine falls on both.
        command, ours, trivial = ["basketry", "run", lines, *flags.split()], [], []
        for _ in range(1 if data in datasets.SYNTHETIC else RUNS):
            trivial.append(run_trivial_project(bench))
            ours.append(bench.attempt(command, bench.new_folder()))
        trial, baseline = middle(ours), middle(trivial).seconds
        label = f"basketry run {lines.name} {flags}".strip()
        row(f"`{label}`", *trial.cells(), baseline, ratio(trial.seconds, baseline))
