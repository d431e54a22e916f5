"""Run the dbt project on a Parquet file of order lines."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any

import yaml
from dbt.cli.main import dbtRunner
from pyspark.sql import SparkSession

from basketry.errors import RunError
from basketry.flags import with_flags

# A wheel carries the project inside the package. In a checkout it is the repository itself.
_PACKAGED = Path(__file__).parent / "project"
PROJECT = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2]

_MART = "basketry__"
_OUTPUT = {"type": "spark", "method": "session", "host": "localhost", "schema": "basketry"}


class Engine:
    """dbt in this process, writing only under `folder` and to `log`."""

    def __init__(self, folder: Path, settings: Mapping[str, object], log: IO[str]) -> None:
        profile = {"target": "file", "outputs": {"file": {**_OUTPUT, "threads": 3}}}
        (folder / "profiles.yml").write_text(yaml.safe_dump({"basketry": profile}))
        variables = {f"basketry_{name}": _as_text(value) for name, value in settings.items()}
        self._log = log
        self._flags = [
            f"--vars={yaml.safe_dump(variables)}",
            f"--project-dir={PROJECT}",
            f"--profiles-dir={folder}",
            f"--target-path={folder / 'target'}",
            f"--log-path={folder / 'logs'}",
            "--log-level=none",
            "--log-level-file=none",
            "--no-send-anonymous-usage-stats",
            "--no-write-json",
        ]
        self._on_progress: Callable[[int, int], None] = lambda done, total: None
        self._manifest: Any = None

    def check_settings(self) -> None:
        """Parse the project, which validates every setting and needs no Spark."""
        self._manifest = self._invoke("parse")

    def build(
        self, spark: SparkSession, on_progress: Callable[[int, int], None]
    ) -> dict[str, Path]:
        """Build every model, and return the folder of each mart."""
        self._on_progress = on_progress
        built = [result.node for result in self._invoke("run")]
        return {
            node.name.removeprefix(_MART): _location(spark, node.relation_name)
            for node in built
            if node.name.startswith(_MART)
        }

    def _invoke(self, command: str) -> Any:
        outcome = dbtRunner(self._manifest, [self._on_event]).invoke([command, *self._flags])
        if isinstance(outcome.exception, KeyboardInterrupt):
            raise outcome.exception
        if outcome.exception:
            raise RunError(_explain(str(outcome.exception)))
        results: Any = outcome.result
        if not outcome.success:
            raise RunError(_explain(next(r.message for r in results if r.status == "error")))
        return results

    def _on_event(self, event: Any) -> None:
        print(event.info.msg, file=self._log, flush=True)
        if event.info.name == "LogModelResult":
            self._on_progress(event.data.index, event.data.total)


def _as_text(value: object) -> object:
    """dbt renders a lone string as Jinja. What is typed on a command line is only ever text."""
    return value.replace("{", "{{ '{' }}") if isinstance(value, str) else value


def _location(spark: SparkSession, table: str) -> Path:
    rows = spark.sql(f"describe table extended {table}").collect()
    return Path([r.data_type for r in rows if r.col_name == "Location"][-1].removeprefix("file:"))


def _explain(message: str) -> str:
    """The cause of a failure in one line, with settings called by their flags."""
    if refusal := re.search("basketry: (.*)", message):
        return with_flags(refusal[1])
    if "OutOfMemory" in message or "Not enough memory" in message:
        return "Spark ran out of memory. Give it more with --memory, or raise --min-support."
    cause = re.search(r"\[[A-Z_.]+\] (.*?)( SQLSTATE|$)", message, re.MULTILINE)
    return f"Spark failed: {cause[1] if cause else ' '.join(message.split())[:300]}"
