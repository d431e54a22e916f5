"""`basketry report`, on a user's dbt project that holds the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from basketry.dbt_project import PROJECT

BIN = Path(sys.executable).parent
DBT_PROJECT = """
name: shop
profile: shop
flags: {send_anonymous_usage_stats: false}
vars:
  basketry_source: main.lines
  basketry_segment_by: store
  basketry_amount: amount
  basketry_customer_id: customer_id
  basketry_ordered_at: ordered_at
  basketry_period: month
  basketry_min_support: 0.02
models:
  basketry:
    +schema: "{{ var('area', 'unbuilt') }}"
    marts:
      basketry__items: {+alias: products}
"""
PROFILES = """
shop:
  target: dev
  outputs:
    dev: {type: duckdb, path: ":memory:"}
    prod: {type: duckdb, path: "{{ env_var('DBT_SHOP') }}", threads: 2}
"""
# Texts that dbt's own reading of results is apt to take for something else.
LINES = """
    create table lines as
    select * replace (
        case item_id
            when 'Spaghetti' then 'null' when 'Pasta sauce' then '007' when 'Beer' then '"a", [b]'
            else item_id
        end as item_id
    )
    from read_csv(?)
"""
COPY = """
import sys
from pathlib import Path
from basketry import warehouse

warehouse.ROWS_PER_QUERY = 50
warehouse.fetch_marts({"target": "prod", "vars": "area: affinity"}, Path(sys.argv[1]))
"""


def call(project, database, *command, cwd=None):
    environment = os.environ | {"DBT_SHOP": str(database)}
    return subprocess.run(
        command, cwd=cwd or project, env=environment, capture_output=True, text=True
    )


def flags(project):
    return ["--project-dir", project, "--profiles-dir", project, "--target", "prod"]


def report(project, database, variables="area: affinity"):
    command = [BIN / "basketry", "report", *flags(project), "--vars", variables]
    return call(project, database, *command, cwd=database.parent)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = tmp_path_factory.mktemp("shop")
    package = project / "dbt_packages" / "basketry"
    for name in ("macros", "models", "tests/data"):
        shutil.copytree(PROJECT / name, package / name)
    shutil.copy(PROJECT / "dbt_project.yml", package)
    (project / "dbt_project.yml").write_text(DBT_PROJECT)
    (project / "packages.yml").write_text("packages: [local: dbt_packages/basketry]")
    (project / "profiles.yml").write_text(PROFILES)
    with duckdb.connect(project / "shop.duckdb") as connection:
        connection.execute(LINES, [str(PROJECT / "seeds" / "sample_shop.csv")])
    command = [BIN / "dbt", "run", *flags(project), "--vars", "area: affinity"]
    built = call(project, project / "shop.duckdb", *command)
    assert built.returncode == 0, built.stdout
    return project


@pytest.fixture
def database(project, tmp_path):
    return Path(shutil.copy(project / "shop.duckdb", tmp_path))


def change(database, sql):
    with duckdb.connect(database) as connection:
        connection.execute(sql)


def test_it_follows_aliases_and_schemas_and_needs_no_customer_offers(project, database):
    change(database, "drop table main_affinity.basketry__customer_offers")
    done = report(project, database)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Best bundles" in done.stdout
    out = database.parent / "basketry-report"
    assert {path.name for path in out.iterdir()} == {".basketry", "basketry.log", "report.html"}
    assert "shop" in (out / "report.html").read_text("utf-8").partition("</title>")[0]


def test_every_value_arrives_unchanged(project, database, tmp_path):
    done = call(project, database, sys.executable, "-c", COPY, tmp_path / "copy")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "copy" / "rules" / "1.parquet").exists()
    with duckdb.connect(database) as connection:
        for name in ("items", "rules", "bundles", "rule_trends", "evaluation", "run_summary"):
            table = "main_affinity." + ("products" if name == "items" else f"basketry__{name}")
            copy = connection.read_parquet(str(tmp_path / "copy" / name / "*.parquet"))
            original = connection.sql(f"from {table}")
            assert copy.order("all").fetchall() == original.order("all").fetchall()


def test_marts_of_two_builds_are_refused(project, database):
    change(database, "update main_affinity.products set build_id = 'earlier'")
    done = report(project, database)
    assert done.returncode == 1
    assert '"products" comes from another build' in done.stderr
    assert not (database.parent / "basketry-report" / "report.html").exists()


def test_a_database_file_that_is_elsewhere_is_named_and_not_made(project, tmp_path):
    command = [BIN / "basketry", "report", *flags(project)]
    done = call(project, "shop.duckdb", *command, cwd=tmp_path)

    assert done.returncode == 1
    assert f"There is no database {tmp_path / 'shop.duckdb'}" in done.stderr
    assert not (tmp_path / "shop.duckdb").exists()


def test_marts_that_were_never_built_are_named(project, database):
    done = report(project, database, "{}")
    assert done.returncode == 1
    assert '"main_unbuilt"."basketry__run_summary"' in done.stderr
    assert "^^^" not in done.stderr
    assert "run dbt build" in done.stderr
