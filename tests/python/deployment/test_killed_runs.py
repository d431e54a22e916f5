"""kill -9 of dbt and its Spark together, on Parquet, where Spark itself promises least."""

import json
import os
import re
import signal
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from baskets import lines_of
from deployment.shops import AFTER, BEFORE, rules_of

from benchmarks.warehouse import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.engine("spark")]
EVERYTHING, MART = ["--select=+basketry__rules"], ["--select=basketry__rules"]
DONE = None

# A statement, and the seconds into it. Each run starts on the wreck of the one before, with the
# models that it had not finished, and gets at least as far.
IN_THE_WORKING_TABLES = [
    (r"create table if not exists \S*stg_basketry__lines", 0.7),
    (r"create table if not exists \S*stg_basketry__lines", DONE),
    (r"alter view \S*stg_basketry__lines", 0.1),
    (r"drop table if exists \S*__item_codes", 0.05),
    (r"create table if not exists \S*__baskets", 1.0),
    (r"alter view \S*__item_counts", DONE),
    (r"create table if not exists \S*__bitmaps", 1.0),
    (r"create table if not exists \S*__itemset_counts\w*_part", DONE),
    (r"create or replace view \S*__itemset_counts__", 0.15),
    (r"drop view if exists \S*__itemset_counts__", DONE),
    (r"create table if not exists \S*__rule_counts\w*_part|view \S*__rule_counts__", 0.5),
]
IN_THE_SUCCESSOR = [
    (r"create table if not exists \S*basketry__rules__", 0.05),
    (r"insert overwrite table \S*basketry__rules__", 0.4),
    (r"insert overwrite table \S*basketry__rules__", DONE),
    (r"drop table if exists \S*basketry__rules__", 0.05),
]
IN_THE_SWAP = [
    (r"alter view \S*basketry__rules ", 0.03),
    (r"alter view \S*basketry__rules ", 0.08),
    (r"alter view \S*basketry__rules ", DONE),
    (r"alter view \S*basketry__rules .*drop table", 0.05),
    (r"alter view \S*basketry__rules .*drop table", 0.1),
]


def test_no_kill_loses_the_published_rules(tmp_path):
    classes = tmp_path / "classes.jsa"

    def load(baskets):
        pq.write_table(pa.Table.from_pylist(lines_of(baskets)), tmp_path / "lines.parquet")

    def run(statement=None, delay=None, doomed=None, recover=None):
        job = {"recover": recover, "doomed": doomed, "statement": statement, "delay": delay}
        # The first JVM saves its classes, which shortens the start of the others.
        job["java_options"] = (
            f"-XX:SharedArchiveFile={classes}"
            if classes.exists()
            else f"-XX:ArchiveClassesAtExit={classes}"
        )
        done = subprocess.run(
            [sys.executable, "-m", "deployment.doomed_run", tmp_path, json.dumps(job)],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": f"{ROOT}{os.pathsep}{ROOT / 'tests' / 'python'}"},
            capture_output=True,
            start_new_session=True,
            text=True,
        )
        assert done.returncode == (-signal.SIGKILL if statement else 0), done.stderr[-3000:]
        return [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]

    def without_stamps(tables):
        return sorted(re.sub("(_[0-9a-f]{8})+", "", name) for name in tables)

    load(BEFORE)
    (clean,) = run(recover=EVERYTHING)
    assert clean["rules"] == rules_of(BEFORE)

    load(AFTER)
    left, allowed = [*EVERYTHING], [rules_of(BEFORE)]
    for moment in [*IN_THE_WORKING_TABLES, *IN_THE_SUCCESSOR, *IN_THE_SWAP]:
        wreck, *progress = run(*moment, doomed=left)
        left += [f"--exclude={model['finished']}" for model in progress]
        assert wreck["rules"] in allowed, f"the kill before {moment}"
        if moment in IN_THE_SWAP:
            allowed.append(rules_of(AFTER))

    wreck, recovered = run(recover=MART)
    assert wreck["rules"] == recovered["rules"] == rules_of(AFTER)
    assert without_stamps(recovered["tables"]) == without_stamps(clean["tables"])
