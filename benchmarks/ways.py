"""A first default build of Groceries as a package in another project, on each target."""

import json
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks import datasets
from benchmarks.processes import dbt_run, environment
from benchmarks.warehouse import ROOT
from benchmarks.workbench import Workbench, header, row

ROWS = ["duckdb", "embedded", "thrift"]
PROJECT = "{name: shop, profile: basketry, flags: {send_anonymous_usage_stats: false}}"


@contextmanager
def thrift_server(folder: Path) -> Iterator[list[str]]:
    """What `make serve` starts, on a free port. Yields the start of a command that will use it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    port = ["env", f"BASKETRY_THRIFT_PORT={address[1]}"]
    command = [*port, str(ROOT / "scripts" / "serve.sh")]
    with subprocess.Popen(
        command, cwd=folder, env=environment(), stdout=subprocess.DEVNULL
    ) as server:
        try:
            while server.poll() is None:
                with socket.socket() as client:
                    if client.connect_ex(address) == 0:
                        break
                time.sleep(1)
            yield port
        finally:
            server.terminate()


def run(bench: Workbench, rows: list[str]) -> None:
    header("Package on the target", "Seconds", "Peak memory without a server, GB")
    if not datasets.is_here("groceries"):
        return
    for target in rows:
        folder = bench.new_folder()
        (folder / "dbt_project.yml").write_text(PROJECT)
        (folder / "packages.yml").write_text(json.dumps({"packages": [{"local": str(ROOT)}]}))
        bench.attempt(["dbt", "deps"], folder)
        command = dbt_run(target, datasets.path("groceries"), {}, folder, project=folder)
        with ExitStack() as servers:
            prefix = servers.enter_context(thrift_server(folder)) if target == "thrift" else []
            row(target, *bench.attempt([*prefix, *command], folder).cells())
