"""dbt-databricks' own macros, on local Spark with Delta. This is not a run on Databricks."""

import json
import subprocess
from pathlib import Path

import pytest
from deployment.servers import HOST
from deployment.shops import (
    AFTER,
    BEFORE,
    ITEMSETS,
    LAST_STEPS,
    itemsets_in,
    itemsets_of,
    lines,
)

from benchmarks.warehouse import ROOT, BuildError

PYTHON = ROOT / ".venv-databricks" / "bin" / "python"
pytestmark = [
    pytest.mark.slow,
    pytest.mark.engine("spark"),
    pytest.mark.skipif(not PYTHON.exists(), reason="make matrix installs dbt-databricks"),
]


@pytest.fixture
def databricks(thrift):
    """Run dbt. The path is a SQL warehouse's, as the adapter asks a cluster for its version."""
    profile = {"type": "databricks", "host": HOST, "http_path": "/sql/1.0/warehouses/local"}
    profile |= {"token": "unused", "schema": thrift.schema, "threads": 2}

    def run(project, baskets, *arguments, **target):
        profiles = {"basketry": {"target": "local", "outputs": {"local": profile | target}}}
        (thrift.folder / "profiles.yml").write_text(json.dumps(profiles))
        script = Path(__file__).with_name("databricks_on_spark.py")
        variables = json.dumps({"basketry_source": lines(baskets)})
        options = f"--profiles-dir={thrift.folder}", f"--vars={variables}", "--quiet"
        command = [PYTHON, script, str(thrift.port), "run", *arguments, *options]
        done = subprocess.run(command, cwd=project, capture_output=True, text=True)
        if done.returncode:
            raise BuildError((done.stdout + done.stderr)[:4000])

    return run


def test_the_default_set_up_builds_delta_tables_twice(thrift, databricks, configured):
    project = configured()
    thrift.schema = f"hive_metastore__{thrift.schema}"
    for selection in (ITEMSETS, LAST_STEPS):
        databricks(project, AFTER, selection)
        assert itemsets_in(thrift) == itemsets_of(AFTER)
    assert {thrift.details(name)["Provider"] for name in thrift.names("tables")} == {"delta"}
    assert len(thrift.rows("describe history {}itemsets")) == 2, "replaced in place"
    assert len([name for name in thrift.names("tables") if "__itemsets__" in name]) == 1


def test_a_catalog_of_its_own_holds_the_package(thrift, databricks, configured, tmp_path):
    schema, root = thrift.schema, tmp_path / "lake"
    thrift.schema = f"lab__{schema}"
    project = configured(catalog="lab", marts={"basketry__itemsets": {"+location_root": str(root)}})
    selection = f"{ITEMSETS} +int_basketry__neighbours cart_offers basketry__alternatives"
    databricks(project, BEFORE, selection, catalog="main")
    assert thrift.rows("select * from {}alternatives") == []
    offers = thrift.execute(f"select item_id from main__{schema}.cart_offers order by rank")
    assert [row["item_id"] for row in offers] == ["Y", "B", "C"]

    databricks(project, BEFORE, LAST_STEPS, catalog="main")
    assert itemsets_in(thrift) == itemsets_of(BEFORE)
    assert len(thrift.rows("describe history {}itemsets")) == 3, "claimed, then replaced twice"
    assert [path.name for path in root.iterdir()] == ["basketry__itemsets"]

    theirs = root / "basketry__items"
    thrift.execute(f"insert overwrite directory '{theirs}' using parquet select 42 as answer")
    files = set(theirs.iterdir())
    project = configured(catalog="lab", marts={"+location_root": str(root)})
    with pytest.raises(BuildError, match="is not empty"):
        databricks(
            project, BEFORE, "--select=basketry__item_supports basketry__items", catalog="main"
        )
    assert set(theirs.iterdir()) == files
