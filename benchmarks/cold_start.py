"""Whole runs as users start them: a new process each time, and a new warehouse."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.warehouse import ROOT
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
PROGRAMS = Path(sys.executable).parent


def run(folder: Path, program: str, *arguments: str | Path) -> None:
    subprocess.run([PROGRAMS / program, *arguments], cwd=folder, check=True, capture_output=True)


def against_trivial_project(bench: Workbench) -> None:
    project = bench.folder / "trivial"
    (project / "models").mkdir(parents=True)
    (project / "profiles.yml").write_text(PROFILES)
    (project / "dbt_project.yml").write_text(PROJECT)
    for number in range(13):
        model = "{{ config(materialized='table', file_format='parquet') }} select 1 as one"
        (project / "models" / f"model_{number}.sql").write_text(model)

    for name in bench.available("groceries"):
        trivial = seconds(run, project, "dbt", "run")
        command = seconds(run, project, "basketry", "run", bench.path(name))
        header("Data", "13 trivial models, s", "basketry run, s", "Ratio")
        row(name, trivial, command, f"{command / trivial:.2f}x")


@contextmanager
def thrift_server(folder: Path) -> Iterator[None]:
    """What `make serve` starts, on a free port that the `thrift` target is told."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    os.environ["BASKETRY_THRIFT_PORT"] = str(address[1])
    environment = {**os.environ, "PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    server = subprocess.Popen(
        ROOT / "scripts" / "serve.sh", cwd=folder, env=environment, stdout=subprocess.DEVNULL
    )
    try:
        while server.poll() is None:
            with socket.socket() as client:
                if client.connect_ex(address) == 0:
                    break
            time.sleep(1)
        yield
    finally:
        server.terminate()
        server.wait()


def each_way_in(bench: Workbench) -> None:
    names = bench.available("groceries")
    header("Default build", "Project, s", "Package, s", "Thrift, s", "Command, s")
    for name in names:
        folders = [bench.folder / name / way for way in ("project", "package", "thrift")]
        for folder in folders:
            folder.mkdir(parents=True)
        project, package, thrift = folders
        (package / "dbt_project.yml").write_text(PROJECT.replace("trivial", "shop", 1))
        (package / "packages.yml").write_text(json.dumps({"packages": [{"local": str(ROOT)}]}))
        run(package, "dbt", "deps")

        def build(folder: Path, *options: str, source: str = bench.source(name)) -> float:
            return seconds(
                run,
                folder,
                *("dbt", "run", "--profile=basketry", f"--profiles-dir={ROOT / 'profiles'}"),
                *(f"--target-path={folder / 'target'}", f"--log-path={folder / 'logs'}"),
                *(f"--vars={json.dumps({'basketry_source': source})}", *options),
            )

        embedded = build(project, f"--project-dir={ROOT}"), build(package)
        with thrift_server(thrift):
            served = build(thrift, f"--project-dir={ROOT}", "--target=thrift")
        row(name, *embedded, served, seconds(run, project, "basketry", "run", bench.path(name)))
