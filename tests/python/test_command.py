"""The command, run as a user runs it."""

import csv
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import yaml
from typer.testing import CliRunner

from basketry.cli import app
from basketry.tables import TABLES

COMMAND = Path(sys.executable).with_name("basketry")
SAMPLE_SHOP = Path(__file__).parents[2] / "seeds" / "sample_shop.csv"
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


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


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
    # No Java on the path, and dbt variables that would each spoil the run.
    environment = os.environ | {"PATH": "", "JAVA_HOME": "", "DBT_TARGET": "prod", "DBT_EMPTY": "1"}
    (orders.parent / ".env").write_text("DBT_TARGET=prod\nDBT_EMPTY=1\n")
    (orders.parent / "yaml.py").write_text("raise ImportError")
    done = run(orders, "--where", "`Product` != '{{ 1 }}'", cwd=orders.parent, env=environment)
    assert (done.returncode, done.stderr) == (0, "")
    assert "3 baskets, 2 items, revenue 20.00" in done.stdout
    assert done.stdout.index("A basket as read") < done.stdout.index("3 baskets")
    return orders.parent / "basketry-output"


def test_a_spreadsheets_export_becomes_tables_and_a_report(out):
    rules = {(r["antecedent_label"], r["consequent_label"]): r for r in read(out / "rules.csv")}
    assert set(rules) == {("'=1+1", "Crème brûlée"), ("Crème brûlée", "'=1+1")}
    assert float(rules["'=1+1", "Crème brûlée"]["consequent_revenue"]) == 13.5
    assert read(out / "run_summary.csv")[0]["lines_returned"] == "1"
    assert "`Product` != '{{ 1 }}'" in read(out / "run_summary.csv")[0]["note"]


def test_only_the_features_that_are_on_have_files(out):
    tables = "items pairs itemsets bundles rules rule_items recommendations run_summary"
    assert set(results(out)) == {"report.html", *(f"{name}.csv" for name in tables.split())}
    assert {path.name for path in (out / ".basketry").iterdir()} <= {"lock", "manifest.json"}


def test_every_feature_on_several_files(tmp_path):
    header, *lines = SAMPLE_SHOP.read_text().splitlines(keepends=True)
    for name, is_odd in (("odd.csv", 1), ("even.csv", 0)):
        kept = [line for line in lines if int(line.split(",")[0]) % 2 == is_odd]
        (tmp_path / name).write_text("".join([header, *kept]))
    (tmp_path / "stock.csv").write_text("Spaghetti\nPasta sauce\n")
    flags = "--level category --period month --evaluate --recommendable stock.csv --memory 1g"
    done = run("odd.csv", "even.csv", *flags.split(), cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    out = tmp_path / "basketry-output"
    assert set(results(out)) == {"report.html", *(f"{name}.csv" for name in TABLES)}
    assert read(out / "run_summary.csv")[0]["lines_read"] == str(len(lines))
    offered = {row["recommended_item_id"] for row in read(out / "recommendations.csv")}
    assert offered == {"Spaghetti", "Pasta sauce"}
    assert "Best bundles" in done.stdout
    assert "customer_offers.csv holds customer ids" in done.stdout


def test_a_bad_setting_is_named_by_its_flag_and_changes_nothing(orders, out):
    before = results(out)
    done = run(orders, "--out", out, "--min-support", "5%")
    assert done.returncode == 1
    cause, log = done.stderr.splitlines()
    assert cause.startswith('--min-support is "5%", but must be')
    assert log.endswith("basketry.log")
    assert results(out) == before


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_leaves_no_process_and_changes_nothing(orders, out, number):
    before = results(out)
    log = out / "basketry.log"
    log.write_text("")
    process = psutil.Popen([COMMAND, "run", orders, "--out", out], stdout=subprocess.DEVNULL)
    while not log.exists() or "START sql" not in log.read_text():
        assert process.poll() is None
        time.sleep(0.05)
    children = process.children(recursive=True)
    process.send_signal(number)
    assert process.wait() != 0
    assert children
    deadline = time.monotonic() + 30
    while any(map(is_running, children)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert results(out) == before


def test_the_version_is_the_dbt_packages():
    project = yaml.safe_load((Path(__file__).parents[2] / "dbt_project.yml").read_text())
    assert CliRunner().invoke(app, ["--version"]).output.strip() == project["version"]


def test_help_cuts_no_flag_short_at_80_columns():
    assert "…" not in CliRunner().invoke(app, ["run", "--help"], env={"COLUMNS": "80"}).output


def test_a_suggested_command_keeps_every_flag(tmp_path):
    (tmp_path / "a.csv").write_text("order,item,store\n1,Tea,N\n1,Jam,N\n1,Tea,S\n1,Pie,S\n")
    flags = ["--out", "my results", "--parquet", "--no-ignore-case", "--exclude-items", "Pie"]
    refused = run("a.csv", *flags, cwd=tmp_path)
    [command] = [shlex.split(x) for x in refused.stderr.splitlines() if "basketry run" in x]
    assert command[2:] == ["a.csv", *flags, "--basket", "order", "--basket", "store"]


def test_the_summary_tells_of_overlapping_files(tmp_path):
    (tmp_path / "a.csv").write_text("order,item,amount\n1,Tea,1\n1,Jam,2\n2,Tea,1\n2,Pie,4\n")
    (tmp_path / "b.csv").write_text("order,item,amount\n2,Tea,1\n2,Pie,4\n3,Tea,1\n")
    printed = run("a.csv", "b.csv", "--out", "out", cwd=tmp_path).stdout
    [summary] = read(tmp_path / "out" / "run_summary.csv")
    assert float(summary["revenue"]) == 9
    for text in (printed, summary["note"]):
        assert "Left out: lines of baskets that another file also holds (2)." in " ".join(
            text.split()
        )
