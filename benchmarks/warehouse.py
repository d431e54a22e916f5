"""A warm engine that dbt runs against in this process, for benchmarks and tests."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import duckdb
from dbt.cli.main import dbtRunner, dbtRunnerResult

ROOT = Path(__file__).parents[1]
SHARED_DATA = ROOT.parent / "shared" / "data"

Row = dict[str, Any]


class BuildError(Exception):
    """dbt failed; the message is what it reported."""


class Warehouse(ABC):
    """An engine with its state under `folder`, and a profile with nothing tuned for basketry."""

    engine: str

    def __init__(self, folder: Path, profile: Mapping[str, object]) -> None:
        self.folder = folder
        self.schema = "basketry"
        self.profile = {"type": self.engine, "threads": 2, **profile}

    @abstractmethod
    def execute(self, sql: str) -> list[Row]: ...

    @abstractmethod
    def parquet(self, path: Path) -> str:
        """A Parquet file as a relation."""

    def rows(self, query: str) -> list[Row]:
        """Run a query in which `{}` stands for the start of a mart's name."""
        return self.execute(query.replace("{}", f"{self.schema}.basketry__"))

    def invoke(
        self, command: Sequence[str], settings: Mapping[str, object], project: Path = ROOT
    ) -> dbtRunnerResult:
        """Run a dbt command. Settings lack their `basketry_` prefix; a path is a Parquet file."""
        output = {**self.profile, "schema": self.schema}
        profiles = {"basketry": {"target": "warm", "outputs": {"warm": output}}}
        (self.folder / "profiles.yml").write_text(json.dumps(profiles))
        variables = {
            f"basketry_{name}": self.parquet(value) if isinstance(value, Path) else value
            for name, value in settings.items()
        }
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
            failed = [n for n in nodes if n.status in ("error", "fail") and n.message]
            raise BuildError("\n".join(f"{n.node.name}: {n.message}" for n in failed))
        return outcome.result


class DuckDBWarehouse(Warehouse):
    engine = "duckdb"

    def __init__(self, folder: Path) -> None:
        path = str(folder / "warehouse.duckdb")
        super().__init__(folder, {"path": path, "settings": {"TimeZone": "UTC"}})
        self.connection = duckdb.connect(path)

    def execute(self, sql: str) -> list[Row]:
        result = self.connection.execute(sql)
        columns = [column[0] for column in result.description]
        return [dict(zip(columns, values, strict=True)) for values in result.fetchall()]

    def parquet(self, path: Path) -> str:
        return f"read_parquet('{path}')"


class SparkWarehouse(Warehouse):
    engine = "spark"

    def __init__(self, folder: Path, config: Mapping[str, str], java_options: str = "") -> None:
        from pyspark.sql import SparkSession

        super().__init__(folder, {"method": "session", "host": "localhost"})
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

    def execute(self, sql: str) -> list[Row]:
        return [row.asDict() for row in self.spark.sql(sql).collect()]

    def parquet(self, path: Path) -> str:
        return f"parquet.`{path}`"
