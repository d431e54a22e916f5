"""A build over Thrift that waits, before the first statement to match, for a line on its input."""

import json
import re
import sys
import threading
from pathlib import Path

from dbt.adapters.spark.connections import PyhiveConnectionWrapper
from deployment.servers import ThriftWarehouse

job = json.loads(sys.argv[1])
execute, has_paused = PyhiveConnectionWrapper.execute, threading.Event()


def pause_and_execute(connection, sql, bindings=None):
    if re.search(job["statement"], sql) and not has_paused.is_set():
        has_paused.set()
        print("paused", flush=True)
        input()
    execute(connection, sql, bindings)


PyhiveConnectionWrapper.execute = pause_and_execute
warehouse = ThriftWarehouse(Path(job["folder"]), job["port"])
warehouse.schema = job["schema"]
warehouse.dbt(*job["command"], project=Path(job["project"]), source=job["source"])
