"""One warm embedded Spark session that dbt runs against, for benchmarks and tests."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from dbt.cli.main import dbtRunner, dbtRunnerResult
from pyspark.sql import SparkSession

ROOT = Path(__file__).parents[1]
SHARED_DATA = ROOT.parent / "shared" / "data"

# A user's own profile: nothing in it is tuned for basketry.
PROFILE = {"type": "spark", "method": "session", "host": "localhost", "threads": 2}


class BuildError(Exception):
    """dbt failed; the message is what it reported."""


class Warehouse:
    """Spark with its state under `folder`, and dbt called in the same process."""

    def __init__(self, folder: Path, config: Mapping[str, str], java_options: str = "") -> None:
        self.folder = folder
        self.schema = "basketry"
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        derby_log = f'"-Dderby.stream.error.file={folder}/derby.log"'
        builder = SparkSession.builder.enableHiveSupport().config(
            map={
                "spark.master": "local[*]",
                "spark.driver.host": "127.0.0.1",
                "spark.driver.extraJavaOptions": f"{derby_log} {java_options}",
                "spark.ui.enabled": "false",
                "spark.ui.showConsoleProgress": "false",
                "spark.log.level": "OFF",
                "spark.sql.session.timeZone": "UTC",
                "spark.sql.warehouse.dir": str(folder / "warehouse"),
                "spark.hadoop.javax.jdo.option.ConnectionURL": (
                    f"jdbc:derby:{folder}/metastore;create=true"
                ),
                **config,
            }
        )
        self.spark = builder.getOrCreate()

    def invoke(
        self, command: Sequence[str], settings: Mapping[str, object], project: Path = ROOT
    ) -> dbtRunnerResult:
        """Run a dbt command, with settings named without their `basketry_` prefix."""
        output = {**PROFILE, "schema": self.schema}
        profiles = {"basketry": {"target": "warm", "outputs": {"warm": output}}}
        (self.folder / "profiles.yml").write_text(json.dumps(profiles))
        variables = {f"basketry_{name}": value for name, value in settings.items()}
        options = {
            "--vars": json.dumps(variables, ensure_ascii=False),
            "--project-dir": project,
            "--profiles-dir": self.folder,
            "--target-path": self.folder / "target" / project.name,
            "--log-path": self.folder / "logs",
            "--log-level": "none",
        }
        flags = [f"{flag}={value}" for flag, value in options.items()]
        return dbtRunner().invoke([*command, *flags, "--no-send-anonymous-usage-stats"])

    def dbt(self, *command: str, project: Path = ROOT, **settings: object) -> Any:
        return self.run(command, settings, project)

    def run(
        self, command: Sequence[str], settings: Mapping[str, object], project: Path = ROOT
    ) -> Any:
        """Like `invoke`, but raise on failure and return dbt's results."""
        outcome = self.invoke(command, settings, project)
        if outcome.exception:
            raise BuildError(str(outcome.exception))
        if not outcome.success:
            nodes: Any = outcome.result
            failed = [n for n in nodes if n.status in ("error", "fail")]
            raise BuildError("\n".join(f"{n.node.name}: {n.message}" for n in failed))
        return outcome.result

    def rows(self, query: str) -> list[dict[str, Any]]:
        """Run a query in which `{}` stands for the start of a mart's name."""
        rows = self.spark.sql(query.replace("{}", f"{self.schema}.basketry__")).collect()
        return [row.asDict() for row in rows]


def parquet_source(path: Path) -> str:
    return f"parquet.`{path}`"
