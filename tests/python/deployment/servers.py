"""Real Spark processes on loopback: a Thrift server, alone or on a cluster of two workers."""

import json
import os
import shutil
import socket
import subprocess
import time
import uuid
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path

import psutil
import pyspark
import pytest
from filelock import FileLock
from pyhive import hive

from benchmarks.warehouse import ROOT, Warehouse

HOST = "127.0.0.1"
LATEST = "4.3"
# Iceberg has no runtime for a Spark later than 4.1.
JARS = {
    LATEST: {"delta": "io.delta:delta-spark_4.3_2.13:4.5.0"},
    "4.1": {
        "delta": "io.delta:delta-spark_4.1_2.13:4.4.1",
        "iceberg": "org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1.12.0",
    },
    "3.5": {
        "delta": "io.delta:delta-spark_2.12:3.3.3",
        "iceberg": "org.apache.iceberg:iceberg-spark-runtime-3.5_2.12:1.12.0",
    },
}
DELTA = {
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
    "spark.databricks.delta.snapshotPartitions": 1,
}
EXTENSIONS = {
    "delta": "io.delta.sql.DeltaSparkSessionExtension",
    "iceberg": "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
}
# Catalogs are settings of a session, so one server stands for several.
ICEBERG_SESSION_CATALOG = {
    "spark.sql.catalog.spark_catalog": "org.apache.iceberg.spark.SparkSessionCatalog",
    "spark.sql.catalog.spark_catalog.type": "hive",
}
ICEBERG_DEFAULT_CATALOG = {
    "spark.sql.catalog.lake": "org.apache.iceberg.spark.SparkCatalog",
    "spark.sql.catalog.lake.type": "hive",
    "spark.sql.defaultCatalog": "lake",
}
# Tiny inputs finish before compiling them, in Spark or in the JVM, would pay off.
QUICK_JVM = (
    "-XX:+UseSerialGC -Xmn512m -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m"
    " -XX:MetaspaceSize=400m -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
    " -XX:+DisableExplicitGC"
)
QUICK_SPARK = {
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.ui.explainMode": "simple",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
}


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def spark_home(version):
    if version == LATEST:
        return Path(pyspark.__file__).parent
    for home in ROOT.glob(f".venv-spark-{version}/lib/*/site-packages/pyspark"):
        return home
    pytest.skip(f"Spark {version} is not installed: make matrix installs it")


def class_path(jar):
    group, artifact, release = jar.split(":")
    folder = ROOT / ".jars" / f"{artifact}-{release}"
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            if not shutil.which("mvn"):
                pytest.skip(f"Maven is needed to fetch {artifact}")
            options = {"jar.group": group, "jar.artifact": artifact, "jar.version": release}
            options |= {
                "includeGroupIds": f"{group},io.unitycatalog",
                "outputDirectory": f"{folder}~",
            }
            pom = Path(__file__).with_name("pom.xml")
            flags = [f"-D{name}={value}" for name, value in options.items()]
            subprocess.run(
                ["mvn", "-q", "-f", pom, "dependency:copy-dependencies", *flags], check=True
            )
            Path(f"{folder}~").rename(folder)
    return f"{folder}/*"


class ThriftServer:
    """Serves Parquet and the formats in JARS. As a context manager it starts and stops."""

    def __init__(self, folder, version, workers=0):
        self.folder, self.home, self.port = folder, spark_home(version), free_port()
        self.worker_count, self.workers, self.processes = workers, [], []
        self.warehouse = folder / "the warehouse"
        jars = os.pathsep.join(map(class_path, JARS[version].values()))
        self.environment = {
            **os.environ,
            "SPARK_HOME": str(self.home),
            "SPARK_SCALA_VERSION": "2.12" if version == "3.5" else "2.13",
            **({} if version == LATEST else {"JAVA_HOME": str(ROOT / ".java17")}),
            "SPARK_LOCAL_IP": HOST,
            "SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false",
            "SPARK_DAEMON_JAVA_OPTS": QUICK_JVM,
        }
        self.config = {
            **DELTA,
            **QUICK_SPARK,
            "spark.sql.extensions": ",".join(EXTENSIONS[name] for name in JARS[version]),
            "spark.hadoop.iceberg.engine.hive.lock-enabled": "false",
            "spark.log.level": "ERROR",
            "spark.master": "local[2]",
            "spark.driver.host": HOST,
            "spark.driver.memory": "3g",
            "spark.ui.enabled": "false",
            "spark.sql.session.timeZone": "UTC",
            "spark.sql.warehouse.dir": self.warehouse,
            **{f"spark.{role}.extraClassPath": jars for role in ("driver", "executor")},
            **{f"spark.{role}.extraJavaOptions": QUICK_JVM for role in ("driver", "executor")},
        }

    def __enter__(self):
        try:
            if self.worker_count:
                self._start_cluster()
            self._start(
                self.port,
                "spark-submit",
                *("--class", "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2"),
                *(part for item in self.config.items() for part in ("--conf", "%s=%s" % item)),  # noqa: UP031
                "spark-internal",
                *("--hiveconf", f"hive.server2.thrift.bind.host={HOST}"),
                *("--hiveconf", f"hive.server2.thrift.port={self.port}"),
            )
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for process in reversed(self.processes):
            kill(process)

    def _start_cluster(self):
        def daemon(role, port, *arguments):
            name = f"org.apache.spark.deploy.{role.lower()}.{role}"
            address = "--host", HOST, "--port", port, "--webui-port", free_port()
            return self._start(port, "spark-class", name, *address, *arguments)

        port = free_port()
        master = self.config["spark.master"] = f"spark://{HOST}:{port}"
        daemon("Master", port)
        for number in range(self.worker_count):
            resources = "--cores", 1, "--memory", "1g", "--work-dir", self.folder / f"w{number}"
            self.workers.append(daemon("Worker", free_port(), *resources, master))

    def _start(self, port, program, *arguments):
        log = self.folder / f"{port}.log"
        with log.open("w") as output:
            command = [self.home / "bin" / program, *map(str, arguments)]
            process = psutil.Popen(
                command, cwd=self.folder, env=self.environment, stdout=output, stderr=output
            )
        self.processes.append(process)
        deadline = time.monotonic() + 300
        while process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex((HOST, port)) == 0:
                    return process
            time.sleep(0.5)
        pytest.fail(f"{program} did not start:\n{log.read_text()[-3000:]}")

    def query_over_jdbc(self, sql):
        address = f"jdbc:hive2://{HOST}:{self.port}"
        options = "--silent=true", "--outputformat=tsv2", "--showHeader=false"
        command = [self.home / "bin" / "beeline", "-u", address, *options, "-e", sql]
        output = subprocess.check_output(command, env=self.environment, text=True, input="")
        lines = [line.rpartition(f"{address}> ")[2] for line in output.splitlines()]
        return [tuple(line.split("\t")) for line in lines if "\t" in line]


class ThriftWarehouse(Warehouse):
    """dbt in this process, against a Thrift server whose sessions have these settings."""

    engine = "spark"

    def __init__(self, folder, port, session=None):
        self.port = port
        self.session = {f"set:hiveconf:{name}": value for name, value in (session or {}).items()}
        address = {"method": "thrift", "host": HOST, "port": port, "poll_interval": 0}
        super().__init__(folder, {**address, "server_side_parameters": self.session})
        self.schema = f"shop_{uuid.uuid4().hex[:6]}"

    @cached_property
    def connection(self):
        return hive.connect(HOST, self.port, configuration=self.session)

    def execute(self, sql):
        with closing(self.connection.cursor()) as cursor:
            cursor.execute(sql)
            # Spark 3.5 describes a result even where there is none to fetch.
            columns = [] if sql.startswith(("create", "insert", "refresh")) else cursor.description
            return [
                {
                    name: json.loads(value) if value and kind == "ARRAY_TYPE" else value
                    for (name, kind, *_), value in zip(columns, row, strict=True)
                }
                for row in (cursor.fetchall() if columns else [])
            ]

    def parquet(self, path):
        return f"parquet.`{path}`"

    def details(self, name):
        rows = self.execute(f"describe table extended {self.schema}.{name}")
        return {row["col_name"]: row["data_type"] for row in rows}

    def names(self, kind):
        """The schema's `tables` or `views`, whether or not the catalog lists views as tables."""
        views = {row["viewName"] for row in self.execute(f"show views in {self.schema}")}
        tables = {row["tableName"] for row in self.execute(f"show tables in {self.schema}")}
        return {"views": views, "tables": tables - views}[kind]


def kill(process):
    with suppress(psutil.NoSuchProcess):
        for member in [*process.children(recursive=True), process]:
            member.kill()
    process.wait()
