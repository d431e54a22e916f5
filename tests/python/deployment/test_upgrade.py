"""Tables that release 0.1.0 built are rebuilt in place."""

import shutil
import subprocess

import pytest
from deployment.shops import BEFORE, folders_in, lines

from benchmarks.warehouse import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.engine("spark")]
RELEASE = "a75e094"
KEYS = {
    "itemsets": "scope_id, itemset_id, basket_count",
    "items": "scope_id, item_key, basket_count",
    "rules": "scope_id, rule_id, basket_count",
    "rule_items": "rule_id, item_key",
    "pairs": "item_key, other_item_key, basket_count",
    "recommendations": "item_key, rank, recommended_item_key",
    "run_summary": "scope_id, total_baskets",
}
# The changelog tells users to drop these.
RETIRED_VIEWS = {
    "int_basketry__item_supports",
    "int_basketry__itemset_supports",
    "int_basketry__rule_confidences",
    "int_basketry__rule_lifts",
}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    command = ["git", "archive", RELEASE, "dbt_project.yml", "macros", "models"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout lacks commit {RELEASE}")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


@pytest.fixture
def projects(configured, release):
    """A project on the release, and the same on this checkout."""

    def make(**config):
        old, new = configured(**config), configured(**config)
        shutil.rmtree(old / "dbt_packages" / "basketry")
        shutil.copytree(release, old / "dbt_packages" / "basketry")
        return old, new

    return make


def keys(warehouse, marts):
    return {m: warehouse.rows(f"select {KEYS[m]} from {{}}{m} order by all") for m in marts}


def test_managed_parquet(thrift, spark_4, projects, statements, record_property):
    def publish_again(project):
        statements.clear()
        thrift.dbt("run", "--select=basketry__items", project=project, source=lines(BEFORE))
        return sum('"node_id": "model.basketry.basketry__items"' in sql for sql in statements)

    old, new = projects()
    thrift.dbt("run", "--select=package:basketry", project=old, source=lines(BEFORE))
    old_statements, before = publish_again(old), keys(thrift, KEYS)
    assert all(before.values())

    results = thrift.dbt("run", "--select=package:basketry", project=new, source=lines(BEFORE))
    assert keys(thrift, KEYS) == before
    models = tuple(result.node.name for result in results)
    assert {name for name in thrift.names("views") if not name.startswith(models)} == RETIRED_VIEWS
    assert all(name.startswith(tuple(f"{m}__" for m in models)) for name in thrift.names("tables"))
    assert folders_in(spark_4.warehouse / f"{thrift.schema}.db") == thrift.names("tables")

    new_statements = publish_again(new)
    record_property("statements to publish a mart", (old_statements, new_statements))
    assert new_statements < old_statements


@pytest.mark.parametrize("file_format", ["parquet", "delta"])
def test_under_a_location_root(thrift, spark_4, projects, tmp_path, file_format):
    root = tmp_path / "lake"
    seen = []
    for project in projects(file_format=file_format, location_root=str(root)):
        thrift.dbt("run", "--select=+basketry__itemsets", project=project, source=lines(BEFORE))
        seen.append(keys(thrift, ["itemsets"]))
    assert seen[0] == seen[1]
    assert seen[0]["itemsets"]
    assert folders_in(root) == thrift.names("tables")
    # Each build of the release left an empty folder here, of which no catalog has a record.
    for folder in (spark_4.warehouse / f"{thrift.schema}.db").iterdir():
        assert "__next_" in folder.name
        assert not folders_in(folder)
    if file_format == "delta":
        assert len(thrift.rows("describe history {}itemsets")) == 2, "replaced in place"
