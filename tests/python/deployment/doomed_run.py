"""One process of the kill test: report the published rules, run dbt, and die where told."""

import json
import os
import re
import signal
import sys
import threading
from pathlib import Path

from dbt.adapters.spark.session import Cursor
from dbt.task.run import ModelRunner
from deployment.servers import QUICK_JVM, QUICK_SPARK
from deployment.shops import rules_in

from benchmarks.warehouse import SparkWarehouse

folder, job = Path(sys.argv[1]), json.loads(sys.argv[2])
warehouse = SparkWarehouse(folder, QUICK_SPARK, f"{QUICK_JVM} {job['java_options']}")
execute, after_execute = Cursor.execute, ModelRunner.after_execute
sent = []


def die():
    os.killpg(0, signal.SIGKILL)


def execute_and_die(cursor, sql, *parameters):
    sent.append(sql)
    is_the_moment = re.search(job["statement"], "\n".join(sent[-2:]), re.DOTALL)
    if is_the_moment and job["delay"] is not None:
        threading.Timer(job["delay"], die).start()
    execute(cursor, sql, *parameters)
    if is_the_moment:
        die()


def note_finished(runner, result):
    if result.status == "success":
        print(json.dumps({"finished": result.node.name}), flush=True)
    after_execute(runner, result)


def report():
    tables = [row["tableName"] for row in warehouse.rows(f"show tables in {warehouse.schema}")]
    print(json.dumps({"rules": rules_in(warehouse), "tables": tables}), flush=True)


def run(selection):
    warehouse.dbt("run", "--threads=1", *selection, source=folder / "lines.parquet")


if warehouse.spark.catalog.databaseExists(warehouse.schema):
    report()
if job["recover"]:
    run(job["recover"])
    report()
if job["statement"]:
    Cursor.execute, ModelRunner.after_execute = execute_and_die, note_finished
    run(job["doomed"])
