"""kill -9 of dbt and its Spark together, on Parquet, where Spark itself promises least."""

import json
import signal
import subprocess
import sys

import pytest

from benchmarks.warehouse import ROOT

EVERYTHING, MART = "+basketry__rules", "basketry__rules"
AFTER = None

# Each run starts on the wreck of the one before, and gets past the place where that one died.
IN_THE_COUNTS = [
    (r"insert overwrite table \S*stg_basketry__lines", 0.5),
    (r"insert overwrite table \S*stg_basketry__lines", AFTER),
    (r"insert overwrite table \S*item_codes", 0.5),
    (r"insert overwrite table \S*__baskets", 0.8),
    (r"insert overwrite table \S*item_counts", 0.5),
    (r"insert overwrite table \S*pair_counts", 0.6),
    (r"insert overwrite table \S*bitmaps", 1.0),
    (r"insert into \S*itemset_counts", 0.8),
    (r"create or replace view \S*itemset_supports", 0.15),
    (r"insert into \S*rule_counts", 1.0),
]
IN_THE_SWAP = [
    (r"create table \S*__next_", 0.05),
    (r"insert overwrite table \S*__next_", 1.0),
    (r"insert overwrite table \S*__next_", AFTER),
    (r"alter table \S*basketry__rules set location", 0.04),
    (r"alter table \S*basketry__rules set location", 0.1),
    (r"alter table \S*basketry__rules set location", AFTER),
    (r"alter table \S*__next_\w+ set location", 0.06),
    (r"alter table \S*__next_\w+ set location", AFTER),
    (r"drop table \S*__next_", 0.04),
    (r"drop table \S*__next_", 0.1),
]


@pytest.mark.slow
def test_no_kill_loses_the_published_rules(tmp_path, settings, rules_query):
    def run(recover=None, select=None, statement=None, delay=None):
        job = {"recover": recover, "select": select, "statement": statement, "delay": delay}
        job |= {"settings": settings, "query": rules_query}
        command = [sys.executable, "-m", "tests.python.deployment.doomed_run", tmp_path]
        done = subprocess.run(
            [*command, json.dumps(job)], cwd=ROOT, capture_output=True, start_new_session=True
        )
        assert done.returncode == (-signal.SIGKILL if statement else 0), done.stderr[-3000:]
        return [json.loads(line) for line in done.stdout.splitlines() if line.startswith(b"{")]

    (clean,) = run(recover=EVERYTHING)
    assert len(clean["rules"]) > 20
    for moment in IN_THE_COUNTS:
        assert run(None, EVERYTHING, *moment)[0]["rules"] == clean["rules"], moment
    for number, moment in enumerate([*IN_THE_SWAP, ()]):
        wreck, recovered = run(MART if number else EVERYTHING, MART, *moment)
        assert wreck["rules"] == clean["rules"], moment
        assert recovered == clean, moment
