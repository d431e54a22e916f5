"""One process of the kill test: report the published rules, run dbt, and die where told."""

import json
import os
import re
import signal
import sys
import threading
from pathlib import Path

from dbt.adapters.spark.session import Cursor

from benchmarks.warehouse import Warehouse

folder, job = Path(sys.argv[1]), json.loads(sys.argv[2])
warehouse = Warehouse(folder, {"spark.sql.shuffle.partitions": "2"}, "-XX:TieredStopAtLevel=1")
execute = Cursor.execute


def die():
    os.killpg(0, signal.SIGKILL)


def execute_and_die(cursor, sql, *parameters):
    is_the_moment = re.search(job["statement"], sql)
    if is_the_moment and job["delay"] is not None:
        threading.Timer(job["delay"], die).start()
    execute(cursor, sql, *parameters)
    if is_the_moment:
        die()


def report():
    if warehouse.spark.catalog.databaseExists(warehouse.schema):
        rules = [list(row.values()) for row in warehouse.rows(job["query"])]
        tables = [row["tableName"] for row in warehouse.rows(f"show tables in {warehouse.schema}")]
        print(json.dumps({"rules": rules, "tables": tables}), flush=True)


report()
if job["recover"]:
    warehouse.dbt("run", "--select", job["recover"], **job["settings"])
    report()
if job["statement"]:
    Cursor.execute = execute_and_die
    warehouse.dbt("run", "--select", job["select"], **job["settings"])
