"""Lay out the dbt project for one run on an in-memory DuckDB, with only what a build needs.

Paths in it are relative to its folder, so no name of the user's meets Jinja or a file pattern.
"""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

# A wheel carries the project inside the package. In a checkout it is the repository itself.
_PACKAGED = Path(__file__).parent / "project"
PROJECT = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2]

LINES = "lines.parquet"
RECOMMENDABLE = "recommendable.parquet"

# Built on no carts, for the sake of its compiled SQL, which then runs on any table named `carts`.
CART_OFFERS = "cart_offers"
_MODELS = {
    "carts": "select null::varchar as basket_id, null::varchar as item_id where false",
    CART_OFFERS: "-- depends_on: {{ ref('carts') }}\n{{ basketry.recommend('carts') }}",
}

# Parsing tests and descriptions takes longer than mining a small file.
_NOT_FOR_BUILDING = {"data_tests", "unit_tests", "seeds", "description"}


def write_project(folder: Path, memory: str) -> None:
    for name in ("macros", "models"):
        shutil.copytree(PROJECT / name, folder / name, ignore=shutil.ignore_patterns("*.md"))
    shutil.copyfile(PROJECT / "dbt_project.yml", folder / "dbt_project.yml")
    for path in folder.rglob("*.yml"):
        _write_yaml(path, _for_building(yaml.load(path.read_bytes(), yaml.CSafeLoader)))
    for name, sql in _MODELS.items():
        (folder / "models" / f"{name}.sql").write_text(sql)

    output = {
        "type": "duckdb",
        "path": ":memory:",
        "threads": 2,
        "config_options": {"memory_limit": memory, "temp_directory": "spill"},
        "settings": {"TimeZone": "UTC"},
    }
    _write_yaml(folder / "profiles.yml", {"basketry": {"outputs": {"default": output}}})


def write_settings(folder: Path, settings: Mapping[str, object]) -> str:
    """Point the project at the input files in `folder`, and return the value for `--vars`."""
    variables = {f"basketry_{name}": _as_text(value) for name, value in settings.items()}
    variables["basketry_source"] = f"read_parquet('{LINES}')"
    if (folder / RECOMMENDABLE).exists():
        (folder / "models" / "recommendable.sql").write_text(f"select * from '{RECOMMENDABLE}'")
        variables["basketry_recommendable"] = "{{ ref('basketry', 'recommendable') }}"
    return yaml.safe_dump(variables)


def _as_text(value: object) -> object:
    """dbt renders a lone string as Jinja. What the user passes is only ever text."""
    return value.replace("{", "{{ '{' }}") if isinstance(value, str) else value


def _for_building(properties: Any) -> Any:
    if isinstance(properties, dict):
        return {k: _for_building(v) for k, v in properties.items() if k not in _NOT_FOR_BUILDING}
    if isinstance(properties, list):
        return [_for_building(member) for member in properties]
    return properties


def _write_yaml(path: Path, content: object) -> None:
    path.write_text(yaml.dump(content, Dumper=yaml.CSafeDumper))
