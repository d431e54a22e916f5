"""Real Spark processes on loopback: a Thrift server, alone or on a cluster of two workers."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pyspark
import pytest
from pyhive import hive

from benchmarks.warehouse import ROOT

HOST = "127.0.0.1"
JARS = {
    ("4", "delta"): "io.delta:delta-spark_4.1_2.13:4.4.1",
    ("4", "iceberg"): "org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1.12.0",
    ("3.5", "delta"): "io.delta:delta-spark_2.12:3.3.3",
    ("3.5", "iceberg"): "org.apache.iceberg:iceberg-spark-runtime-3.5_2.12:1.12.0",
}
CATALOG = "spark.sql.catalog.spark_catalog"
FORMATS = {
    "delta": {
        "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
        CATALOG: "org.apache.spark.sql.delta.catalog.DeltaCatalog",
        "spark.databricks.delta.snapshotPartitions": 1,
    },
    "iceberg": {
        CATALOG: "org.apache.iceberg.spark.SparkSessionCatalog",
        f"{CATALOG}.type": "hive",
        "spark.hadoop.iceberg.engine.hive.lock-enabled": "false",
    },
}
QUICK_JVM = "-XX:+UseParallelGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=300m"


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def spark_home(version):
    if version == "4":
        return Path(pyspark.__file__).parent
    for home in ROOT.glob(".venv-spark3/lib/*/site-packages/pyspark"):
        return home
    pytest.skip("Spark 3.5 is not installed: make matrix installs it")


def class_path(version, table_format):
    group, artifact, release = JARS[version, table_format].split(":")
    folder = ROOT / ".jars" / f"{artifact}-{release}"
    if not folder.is_dir():
        if not shutil.which("mvn"):
            pytest.skip(f"Maven is needed to fetch {artifact}")
        options = {"jar.group": group, "jar.artifact": artifact, "jar.version": release}
        options |= {"includeGroupIds": f"{group},io.unitycatalog", "outputDirectory": f"{folder}~"}
        pom = Path(__file__).with_name("pom.xml")
        flags = [f"-D{name}={value}" for name, value in options.items()]
        subprocess.run(["mvn", "-q", "-f", pom, "dependency:copy-dependencies", *flags], check=True)
        Path(f"{folder}~").rename(folder)
    return f"{folder}/*"


class ThriftServer:
    """Serves Parquet and one other table format. As a context manager it starts and stops."""

    def __init__(self, folder, version, table_format, workers=0):
        self.folder, self.home, self.port = folder, spark_home(version), free_port()
        self.worker_count, self.workers, self.processes = workers, [], []
        jars = class_path(version, table_format)
        self.environment = {
            **os.environ,
            "SPARK_HOME": str(self.home),
            "SPARK_SCALA_VERSION": "2.13" if version == "4" else "2.12",
            "SPARK_LOCAL_IP": HOST,
            "SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false",
            "SPARK_DAEMON_JAVA_OPTS": QUICK_JVM,
            "BASKETRY_THRIFT_PORT": str(self.port),
        }
        self.config = {
            **FORMATS[table_format],
            "spark.master": "local[2]",
            "spark.driver.host": HOST,
            "spark.driver.memory": "2g",
            "spark.ui.enabled": "false",
            "spark.sql.shuffle.partitions": 2,
            "spark.sql.session.timeZone": "UTC",
            "spark.sql.warehouse.dir": folder / "warehouse",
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

    def query(self, sql):
        with closing(hive.connect(HOST, self.port)) as connection:
            cursor = connection.cursor()
            cursor.execute(sql)
            return cursor.fetchall()

    def query_over_jdbc(self, sql):
        address = f"jdbc:hive2://{HOST}:{self.port}"
        options = "--silent=true", "--outputformat=tsv2", "--showHeader=false"
        command = [self.home / "bin" / "beeline", "-u", address, *options, "-e", sql]
        output = subprocess.check_output(command, env=self.environment, text=True, input="")
        lines = [line.rpartition(f"{address}> ")[2] for line in output.splitlines()]
        return [tuple(line.split("\t")) for line in lines if "\t" in line]

    def start_dbt(self, project, schema, *arguments):
        """Start dbt on the Thrift target of `profiles/`."""
        paths = {"profiles-dir": ROOT / "profiles", "project-dir": project}
        paths |= {"target-path": self.folder / "target", "log-path": self.folder / "logs"}
        flags = [f"--{name}={path}" for name, path in paths.items()]
        return subprocess.Popen(
            [Path(sys.executable).with_name("dbt"), *arguments, "--target=thrift", *flags],
            env={**self.environment, "BASKETRY_SCHEMA": schema},
            stdout=subprocess.PIPE,
            text=True,
        )


def finish(dbt):
    output = dbt.communicate()[0]
    assert dbt.returncode == 0, output[-6000:]


def kill(process):
    with suppress(psutil.NoSuchProcess):
        for member in [*process.children(recursive=True), process]:
            member.kill()
    process.wait()
