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


def run(bench: Workbench, rows: list[str]) -> None:
    header("Run", "Seconds", "Peak memory, GB", "Time / the trivial project's")
    trivial = run_trivial_project(bench)
    row(f"`dbt run` of {TRIVIAL_MODELS} trivial models", *trivial.cells(), "")
    for name in rows:
        data, flags = ROWS[name]
        if not datasets.is_here(data):
            continue
        folder, lines = bench.new_folder(), datasets.path(data)
        if name == "second-call":
            call = partial(basketry.run, lines, scratch=folder, progress=False)
            call()
            seconds, _ = timed(call)
            row(f"a second `basketry.run` on {data}", seconds, "", ratio(seconds, trivial.seconds))
            continue
        if name == "online_retail":
            lines = folder / f"{data}.csv"
            duckdb.read_parquet(str(datasets.path(data))).write_csv(str(lines))
        trial = bench.attempt(["basketry", "run", lines, *flags.split()], folder)
        label = f"basketry run {lines.name} {flags}".strip()
        row(f"`{label}`", *trial.cells(), ratio(trial.seconds, trivial.seconds))
