import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.synthetic import write_catalogue_sales
from benchmarks.warehouse import ROOT, SHARED_DATA, parquet_source

PACKAGE_FILES = ["dbt_project.yml", "macros", "models", "seeds", "tests/data"]


@pytest.fixture(scope="session")
def lines_file(tmp_path_factory):
    """Groceries where the reference data is here, and otherwise synthetic baskets."""
    if SHARED_DATA.is_dir():
        return SHARED_DATA / "groceries.parquet"
    path = tmp_path_factory.mktemp("lines") / "lines.parquet"
    write_catalogue_sales(path, baskets=5000, items=1000)
    return path


@pytest.fixture(scope="session")
def settings(lines_file):
    return {"source": parquet_source(lines_file), "min_support": 0.002, "min_confidence": 0.5}


@pytest.fixture(scope="session")
def rules_query():
    return "select rule_id, basket_count, round(lift, 9), is_significant from {}rules order by 1"


@pytest.fixture(scope="session")
def embedded_rules(session, settings, rules_query):
    session.dbt("run", "--select", "+basketry__rules", **settings)
    rules = [tuple(row.values()) for row in session.rows(rules_query)]
    assert len(rules) > 20
    return rules


@pytest.fixture(scope="session")
def consumer(tmp_path_factory):
    """A user's project, with this checkout installed by `dbt deps` from a git URL."""
    package, project = tmp_path_factory.mktemp("package"), tmp_path_factory.mktemp("consumer")
    for name in PACKAGE_FILES:
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, package / name)
    git = ["git", "-C", package, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Package"], ["tag", "v1"]):
        subprocess.run([*git, *command], check=True, capture_output=True)

    shutil.copytree(Path(__file__).with_name("consumer"), project, dirs_exist_ok=True)
    packages = {"packages": [{"git": package.as_uri(), "revision": "v1"}]}
    (project / "packages.yml").write_text(json.dumps(packages))
    dbt = Path(sys.executable).with_name("dbt")
    subprocess.run([dbt, "deps", "--warn-error"], cwd=project, check=True)
    return project
