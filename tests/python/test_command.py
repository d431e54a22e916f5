"""The command, run as a user runs it."""

import csv
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

COMMAND = Path(sys.executable).with_name("basketry")
ORDERS = """Sales export

Order ID;Product;Qty;Line total
1;Crème brûlée;1;4,50
1;=1+1;1;1,00
1;{{ 1 }};1;1,00
2;CRÈME BRÛLÉE;2;9,00
2;=1+1;1;1,00
3;Crème brûlée;1;4,50
3;Ben & Jerry's;-1;-3,00
"""


def run(*arguments, **options):
    return subprocess.run([COMMAND, "run", *arguments], capture_output=True, text=True, **options)


def read(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def results(out):
    return {p.name: p.read_bytes() for p in out.iterdir() if p.suffix in (".csv", ".html")}


@pytest.fixture(scope="module")
def orders(tmp_path_factory):
    folder = tmp_path_factory.mktemp("command") / "my orders [2026]"
    folder.mkdir()
    (folder / "orders.csv").write_text(ORDERS, "cp1252", newline="\r\n")
    return folder / "orders.csv"


@pytest.fixture(scope="module")
def out(orders):
    done = run(orders, "--where", "Product != '{{ 1 }}'", cwd=orders.parent)
    assert (done.returncode, done.stderr) == (0, "")
    assert "3 baskets, 2 items, revenue 20.00" in done.stdout
    return orders.parent / "basketry-output"


def test_a_spreadsheets_export_becomes_tables_and_a_report(out):
    rules = {(r["antecedent_label"], r["consequent_label"]): r for r in read(out / "rules.csv")}
    assert set(rules) == {("'=1+1", "Crème brûlée"), ("Crème brûlée", "'=1+1")}
    assert float(rules["'=1+1", "Crème brûlée"]["consequent_revenue"]) == 13.5
    assert read(out / "run_summary.csv")[0]["lines_returned"] == "1"
    assert {"report.html", "items.csv", "recommendations.csv"} <= set(results(out))


def test_a_bad_setting_is_named_by_its_flag_and_changes_nothing(orders, out):
    before = results(out)
    done = run(orders, "--out", out, "--min-support", "5%")
    assert done.returncode == 1
    cause, log = done.stderr.splitlines()
    assert cause.startswith('--min-support is "5%", but must be')
    assert log.endswith("basketry.log")
    assert results(out) == before


def test_an_interrupted_run_stops_spark_and_changes_nothing(orders, out):
    before = results(out)
    (out / "basketry.log").write_text("")
    process = psutil.Popen([COMMAND, "run", orders, "--out", out], stdout=subprocess.DEVNULL)
    while "START sql" not in (out / "basketry.log").read_text():
        assert process.poll() is None
        time.sleep(0.2)
    assert "Another basketry run" in run(orders, "--out", out).stderr
    spark = process.children(recursive=True)
    process.send_signal(signal.SIGINT)
    assert process.wait() != 0
    assert psutil.wait_procs(spark, timeout=10)[1] == []
    assert results(out) == before
