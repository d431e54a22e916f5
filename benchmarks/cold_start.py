"""`basketry run` from a cold start, beside a dbt project that does next to nothing."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.workbench import Workbench, header, row, seconds

PROFILES = """
trivial:
  target: embedded
  outputs:
    embedded:
      {type: spark, method: session, host: localhost, schema: trivial,
       server_side_parameters: {spark.driver.host: 127.0.0.1, spark.ui.enabled: "false"}}
"""
PROJECT = "{name: trivial, profile: trivial, flags: {send_anonymous_usage_stats: false}}"


def against_trivial_project(bench: Workbench) -> None:
    project = bench.folder / "trivial"
    (project / "models").mkdir(parents=True)
    (project / "profiles.yml").write_text(PROFILES)
    (project / "dbt_project.yml").write_text(PROJECT)
    for number in range(13):
        model = "{{ config(materialized='table', file_format='parquet') }} select 1 as one"
        (project / "models" / f"model_{number}.sql").write_text(model)

    run = partial(subprocess.run, cwd=project, check=True, capture_output=True)
    programs = Path(sys.executable).parent
    for name in bench.available("groceries"):
        trivial = seconds(run, [programs / "dbt", "run"])
        command = seconds(run, [programs / "basketry", "run", bench.path(name)])
        header("Data", "13 trivial models, s", "basketry run, s", "Ratio")
        row(name, trivial, command, f"{command / trivial:.2f}x")
