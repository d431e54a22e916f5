"""Two builds at once in one schema, with equal settings and different lines."""

import json
import re
import subprocess
import sys

import pytest
from dbt.adapters.spark.connections import PyhiveConnectionWrapper
from deployment.shops import AFTER, BEFORE, ITEMSETS, builds_in, itemsets_in, itemsets_of, lines

from benchmarks.warehouse import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.engine("spark")]
SOURCE = "{{ env_var('SHOP_LINES') }}"
SWAP = r"alter view \w+\.basketry__itemsets "
# Where the first build waits while the second overtakes it. It goes on between the second's swap
# of the mart and its clean-up.
MOMENTS = {
    "before it writes": r"create table if not exists \S*stg_basketry__lines",
    "in the middle": r"create table if not exists \S*__bitmaps",
    "with its mart written": SWAP,
}


def test_the_mart_is_right_for_one_of_them(thrift, consumer, tmp_path_factory, monkeypatch):
    execute = PyhiveConnectionWrapper.execute

    def build(baskets):
        monkeypatch.setenv("SHOP_LINES", lines(baskets))
        thrift.dbt("run", ITEMSETS, project=consumer, source=SOURCE)

    def start_first(statement):
        monkeypatch.setenv("SHOP_LINES", lines(BEFORE))
        monkeypatch.setenv("PYTHONPATH", str(ROOT))
        job = {"statement": statement, "port": thrift.port, "schema": thrift.schema}
        job |= {"folder": tmp_path_factory.mktemp("first"), "project": consumer}
        job |= {"command": ["run", ITEMSETS, "--threads=1"], "source": SOURCE}
        command = [sys.executable, "-m", "deployment.paused_run", json.dumps(job, default=str)]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(command, cwd=ROOT / "tests" / "python", text=True, **pipes)

    build(AFTER)
    for moment, statement in MOMENTS.items():
        with start_first(statement) as first, monkeypatch.context() as patch:
            assert first.stdout.readline() == "paused\n", first.stderr.read()

            def execute_and_yield(connection, sql, bindings=None, first=first):
                execute(connection, sql, bindings)
                if re.search(SWAP, sql):
                    first.communicate("\n")

            patch.setattr(PyhiveConnectionWrapper, "execute", execute_and_yield)
            build(AFTER)
        assert itemsets_in(thrift) == itemsets_of(AFTER if first.returncode else BEFORE), moment

    following = ["JK"] * 3 + ["KL"] * 2
    build(following)
    assert itemsets_in(thrift) == itemsets_of(following)
    assert len(builds_in(thrift.names("tables") | thrift.names("views"))) == 1
