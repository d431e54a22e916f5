import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from dbt.adapters.spark.connections import PyhiveConnectionWrapper
from deployment.servers import LATEST, ThriftServer, ThriftWarehouse

from benchmarks.warehouse import ROOT

PACKAGE_FILES = ["dbt_project.yml", "macros", "models", "seeds", "tests/data"]


@pytest.fixture(scope="session")
def spark_4(tmp_path_factory):
    with ThriftServer(tmp_path_factory.mktemp("spark4"), LATEST) as server:
        yield server


@pytest.fixture(scope="session")
def spark_4_1(tmp_path_factory):
    with ThriftServer(tmp_path_factory.mktemp("spark41"), "4.1") as server:
        yield server


@pytest.fixture(scope="session")
def spark_3(tmp_path_factory):
    with ThriftServer(tmp_path_factory.mktemp("spark3"), "3.5") as server:
        yield server


@pytest.fixture(params=["spark_4", pytest.param("spark_3", marks=pytest.mark.slow)])
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def thrift(spark_4, tmp_path):
    """A fresh schema on the shared Spark 4 server."""
    return ThriftWarehouse(tmp_path, spark_4.port)


@pytest.fixture
def statements(monkeypatch):
    """What dbt in this process sends over Thrift."""
    sent, execute = [], PyhiveConnectionWrapper.execute

    def record(connection, sql, bindings=None):
        sent.append(sql)
        execute(connection, sql, bindings)

    monkeypatch.setattr(PyhiveConnectionWrapper, "execute", record)
    return sent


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


@pytest.fixture(scope="session")
def configured(consumer, tmp_path_factory):
    """Make a copy of that project, with these settings under `models: basketry:`."""

    def make(marts=None, **config):
        project = tmp_path_factory.mktemp("shop")
        shutil.copytree(consumer, project, dirs_exist_ok=True)
        file = project / "dbt_project.yml"
        models = {"basketry": {f"+{key}": value for key, value in config.items() if value}}
        models["basketry"] |= {"marts": marts} if marts else {}
        file.write_text(yaml.safe_dump({**yaml.safe_load(file.read_text()), "models": models}))
        return project

    return make
