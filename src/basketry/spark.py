"""Start and stop the embedded Spark of one run, with its output going to the log."""

import logging
import os
from pathlib import Path
from typing import IO, Any

from pyspark import SparkConf, SparkContext
from pyspark.java_gateway import launch_gateway
from pyspark.sql import SparkSession

# Below this much text, a run is over before the optimising compiler has paid for itself.
SMALL_TEXT_BYTES = 1_500_000
COMPRESSION = {".parquet": 10, ".xlsx": 3}


class EmbeddedSpark:
    """A private Spark on loopback. Its catalog lives in memory, as no table outlasts the run."""

    def __init__(self, folder: Path, log: IO[str], memory: str, file: Path) -> None:
        is_small = file.stat().st_size * COMPRESSION.get(file.suffix.lower(), 1) < SMALL_TEXT_BYTES
        compilers = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m" if is_small else ""
        settings = {
            "spark.master": "local[*]",
            "spark.app.name": "basketry",
            "spark.driver.memory": memory,
            "spark.driver.host": "127.0.0.1",
            "spark.driver.extraJavaOptions": f"-XX:+UseParallelGC -Xmn512m {compilers}",
            "spark.local.dir": str(folder / "spill"),
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.catalogImplementation": "in-memory",
            "spark.sql.session.timeZone": "UTC",
            "spark.sql.shuffle.partitions": "2" if is_small else "32",
            "spark.sql.adaptive.enabled": "false" if is_small else "true",
            "spark.sql.warehouse.dir": str(folder / "warehouse"),
        }
        self._conf = SparkConf(loadDefaults=False).setAll(list(settings.items()))
        self._log = log
        self._gateway: Any = None

    def start(self) -> SparkSession:
        os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
        for name in ("py4j", "SQLQueryContextLogger"):
            logging.getLogger(name).disabled = True
        streams = {"stdout": self._log, "stderr": self._log}
        self._gateway = launch_gateway(self._conf, streams)  # type: ignore[no-untyped-call]
        return SparkSession(SparkContext(conf=self._conf, gateway=self._gateway))

    def stop(self) -> None:
        """End the JVM at once. Everything that it wrote is scratch."""
        if self._gateway:
            self._gateway.proc.kill()
            self._gateway.proc.wait()
