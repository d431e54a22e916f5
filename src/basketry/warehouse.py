"""Copy the marts of a dbt target to local Parquet files, for a report.

dbt runs in this process and sees the environment, as the user's profile may need it. Values travel
as text, the one form that every adapter returns alike, and get their types from the contracts.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
from dbt.adapters.factory import get_adapter_by_type
from dbt.cli.main import dbtRunner
from dbt_common.exceptions import DbtBaseException

from basketry.errors import RunError, one_line
from basketry.marts import Marts
from basketry.tables import MODELS, PERSONAL, TABLES

# dbt holds a whole result in Python objects, so a large mart comes a few scopes at a time.
ROWS_PER_QUERY = 100_000

_NOT_IN_A_REPORT = {PERSONAL, "itemsets", "rule_items"}
_REBUILD = "run dbt build on this target first."


def fetch_marts(dbt_flags: Mapping[str, object], folder: Path) -> tuple[Marts, str]:
    """The marts, copied into `folder`, and the name of their dbt project."""
    manifest = _parse(dbt_flags, folder)
    nodes = _mart_nodes(manifest)
    adapter: Any = get_adapter_by_type(manifest.metadata.adapter_type)
    _check_database_file(adapter.config.credentials)
    builds: set[str] = set()
    try:
        with adapter.connection_named("basketry_report"):
            for name, node in nodes.items():
                builds |= _copy(adapter, node, folder / name)
                if len(builds) > 1:
                    raise RunError(
                        f"{node.relation_name} comes from another build than the summary, as its "
                        f"build_id shows. If a build is running, let it finish. If not, {_REBUILD}"
                    )
    finally:
        adapter.cleanup_connections()
    marts = Marts({name: folder / name for name in nodes}, spill=folder / "spill")
    return marts, manifest.metadata.project_name


def _parse(dbt_flags: Mapping[str, object], folder: Path) -> Any:
    """Parse the project, leaving its own target and logs folders alone."""
    flags = {
        **dbt_flags,
        "target-path": folder / "target",
        "log-path": folder / "logs",
        "log-level": "none",
        "log-level-file": "none",
    }
    arguments = [f"--{flag}={value}" for flag, value in flags.items() if value is not None]
    outcome = dbtRunner().invoke(["parse", "--no-write-json", *arguments])
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if outcome.exception:
        cause = one_line(str(outcome.exception))
        advice = "Run this in your dbt project, or pass --project-dir and --profiles-dir."
        raise RunError(f"dbt could not read the project: {cause}\n{advice}") from outcome.exception
    return outcome.result


def _check_database_file(credentials: Any) -> None:
    """DuckDB would make a missing file. With a colon, the path may be an address or `:memory:`."""
    path = credentials.path if credentials.type == "duckdb" else None
    if path and ":" not in path and not (file := Path(path).expanduser()).exists():
        raise RunError(
            f"There is no database {file.absolute()}. A relative path in the profile starts at the "
            f"working folder, so run this where you run dbt. Or else {_REBUILD}"
        )


def _mart_nodes(manifest: Any) -> dict[str, Any]:
    """The model of each mart that a report may show, the summary first."""
    nodes = {}
    for name in sorted(
        TABLES.keys() - _NOT_IN_A_REPORT, key=lambda name: (name != "run_summary", name)
    ):
        nodes[name] = manifest.nodes.get(f"model.basketry.{MODELS[name]}")
        if nodes[name] is None:
            raise RunError(
                f"The dbt project {manifest.metadata.project_name} has no model "
                f"{MODELS[name]}. It needs the basketry package at this command's version, "
                "with its marts enabled."
            )
    return nodes


def _copy(adapter: Any, node: Any, folder: Path) -> set[str]:
    """Write one mart as Parquet files, and return the build ids of its rows."""
    as_text, as_typed = [], []
    for name, column in node.columns.items():
        quoted = adapter.quote(name)
        # The contracts' types are Spark's, of which DuckDB knows all but the array.
        is_array = column.data_type == "array<string>"
        as_text.append(f"cast({f'to_json({quoted})' if is_array else quoted} as string) {quoted}")
        as_typed.append(f'"{name}"::{"json::text[]" if is_array else column.data_type} as "{name}"')

    folder.mkdir(parents=True)
    builds: set[str] = set()
    with duckdb.connect() as local:
        for part, scopes in enumerate(_batches(adapter, node)):
            rows = _query(adapter, node, ", ".join(as_text), f"where {scopes}")
            texts = pa.table(
                [pa.array([row[i] for row in rows], pa.string()) for i in range(len(as_text))],
                names=list(node.columns),
            )
            builds.update(texts["build_id"].unique().to_pylist())
            typed = local.from_arrow(texts).select(", ".join(as_typed))
            typed.write_parquet(str(folder.absolute() / f"{part}.parquet"))
    return builds


def _batches(adapter: Any, node: Any) -> Iterator[str]:
    """Conditions that between them take each row once. A scope's id is a hash, in hexadecimal."""
    counts = _query(
        adapter, node, "scope_id, count(*) as row_count", "group by scope_id order by 1"
    )
    start, size = "", 0
    for scope_id, row_count in counts:
        if size and size + row_count > ROWS_PER_QUERY:
            yield f"scope_id >= '{start}' and scope_id < '{scope_id}'"
            start, size = scope_id, 0
        size += row_count
    yield f"scope_id >= '{start}'"


def _query(adapter: Any, node: Any, columns: str, clauses: str) -> Any:
    try:
        sql = f"select {columns} from {node.relation_name} {clauses}"
        return adapter.execute(sql, fetch=True)[1].rows
    except DbtBaseException as error:
        # DuckDB goes on to quote the query.
        cause = one_line(re.split(r"LINE \d+:", str(error))[0])
        raise RunError(
            f"Cannot read {node.relation_name}: {cause}\n"
            f"If it is missing or out of date, {_REBUILD}"
        ) from error
