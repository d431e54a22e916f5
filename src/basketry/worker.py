"""dbt's process: builds a project for each request on standard input, a line of JSON each way."""

import gc
import json
import os
import signal
import sys
import threading
from contextlib import chdir
from functools import cache
from queue import SimpleQueue
from typing import Any

from basketry.dbt_project import CART_OFFERS

_FLAGS = [
    "--project-dir=.",
    "--profiles-dir=.",
    "--fail-fast",
    "--log-level=none",
    "--log-level-file=none",
    "--no-partial-parse",
    "--no-send-anonymous-usage-stats",
    "--no-static-parser",
    "--no-use-colors",
    "--no-write-json",
]
_replying = threading.Lock()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests: SimpleQueue[str] = SimpleQueue()
    # dbt's objects last as long as a run, so collect every few runs and not many times in each.
    gc.set_threshold(2_000_000, 1, 1)
    _import_dbt()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    while True:
        request = json.loads(requests.get())
        with chdir(request["folder"]):
            outcome = _build(request["vars"])
        _reply(**outcome)


def _import_dbt() -> None:
    """Import dbt, less the work that a fixed and tested project does not need on every run."""
    import dbt.adapters.duckdb
    import dbt.cli.main
    import dbt.task.run  # noqa: F401
    from dbt.parser.manifest import ManifestLoader
    from dbt_common.clients import agate_helper
    from dbt_common.dataclass_schema import dbtClassMixin
    from sqlparse.engine import grouping

    keep_templates()
    needless = [
        (ManifestLoader, "macro_depends_on"),  # For data tests and partial parsing.
        (ManifestLoader, "write_manifest_for_partial_parse"),
        (dbtClassMixin, "validate"),  # The form of the project's own YAML. Settings are not in it.
    ]
    for owner, method in needless:
        setattr(owner, method, lambda *_: None)
    # Each statement without a result gets an empty table, and each new table compiles date parsers.
    agate_helper.empty_table = cache(agate_helper.empty_table)
    # dbt parses a model only to find its first WITH, which the bare tokens show as well.
    grouping.group = lambda statement: statement
    gc.freeze()


def keep_templates() -> None:
    """Have dbt parse and compile each text once, which is safe whatever the next run's settings."""
    from dbt_common.clients.jinja import MacroFuzzEnvironment
    from dbt_common.tests import enable_test_caching

    enable_test_caching()
    compile_anew, compiled = MacroFuzzEnvironment.compile, {}

    def compile_once(environment: Any, source: str) -> object:
        if (key := (type(environment), source)) not in compiled:
            compiled[key] = compile_anew(environment, source)
        return compiled[key]

    MacroFuzzEnvironment.compile = compile_once  # type: ignore[assignment]


def _listen(requests: SimpleQueue[str]) -> None:
    """Standard input closes when the caller ends, however it ends."""
    for line in sys.stdin:
        requests.put(line)
    os._exit(0)


def _build(variables: str) -> dict[str, object]:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    try:
        outcome = dbtRunner(callbacks=[_on_event]).invoke(["run", f"--vars={variables}", *_FLAGS])
        if outcome.exception:
            raise outcome.exception
        results: Any = outcome.result
        if not outcome.success:
            raise RuntimeError(next(r.message for r in results if r.status == "error"))
        offers = next(result.node for result in results if result.node.name == CART_OFFERS)
        return {"reply": "built", "recommend_sql": offers.compiled_code}
    except Exception as error:
        return {"reply": "failed", "message": str(error)}
    finally:
        DuckDBConnectionManager.close_all_connections()


def _on_event(event: Any) -> None:
    _reply("log", text=event.info.msg)
    if event.info.name == "LogModelResult":
        _reply("progress", done=event.data.index, total=event.data.total)


def _reply(reply: object, **fields: object) -> None:
    with _replying:
        print(json.dumps({"reply": reply, **fields}), flush=True)


if __name__ == "__main__":
    main()
