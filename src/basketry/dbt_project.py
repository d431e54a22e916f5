"""Lay out the dbt project for one run on an in-memory DuckDB, with only what a build needs.

Paths in it are relative to its folder, so no name of the user's meets Jinja or a file pattern.
"""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from basketry.tables import MODELS

# A wheel carries the project inside the package. In a checkout it is the repository itself.
_PACKAGED = Path(__file__).parent / "project"
PROJECT = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2]

LINES = "lines.parquet"
RECOMMENDABLE = "recommendable.parquet"

# Compiled but not built: its SQL runs later, on any table named `carts`.
CART_OFFERS = "cart_offers"
_ADDED = {
    f"models/{CART_OFFERS}.sql": """
        {{ config(materialized='compiled') }}
        {{ basketry.recommend('carts') }}
    """,
    "macros/compiled.sql": """
        {% materialization compiled, default %}
          {% call noop_statement('main', 'COMPILED') %}{% endcall %}
          {{ return({'relations': []}) }}
        {% endmaterialization %}
    """,
}

# The marts, and what `recommend()` reads. Each is saved when it is built, while others still run.
_SCORER = "int_basketry__neighbours"
_SAVE = {"+post-hook": "copy {{ this }} to 'tables/{{ this.identifier }}/all.parquet'"}

# Tests, contracts and descriptions take longer than mining a small file.
_NOT_FOR_BUILDING = {"data_tests", "unit_tests", "seeds", "description", "+contract"}


def write_project(folder: Path, memory: str) -> None:
    for name in ("macros", "models"):
        shutil.copytree(PROJECT / name, folder / name, ignore=shutil.ignore_patterns("*.md"))
    for path in folder.rglob("*.yml"):
        _write_yaml(path, _for_building(yaml.load(path.read_bytes(), yaml.CSafeLoader)))
    for name, sql in _ADDED.items():
        (folder / name).write_text(sql)

    project = yaml.load((PROJECT / "dbt_project.yml").read_bytes(), yaml.CSafeLoader)
    project["models"]["basketry"]["marts"] |= _SAVE
    project["models"]["basketry"]["recommendations"] = {_SCORER: dict(_SAVE)}
    _write_yaml(folder / "dbt_project.yml", _for_building(project))
    for table in saved_tables(folder).values():
        table.mkdir(parents=True)

    output = {
        "type": "duckdb",
        "path": ":memory:",
        "threads": 2,
        "config_options": {
            "memory_limit": memory,
            "temp_directory": "spill",
            "preserve_insertion_order": False,
        },
        "settings": {"TimeZone": "UTC"},
    }
    _write_yaml(folder / "profiles.yml", {"basketry": {"outputs": {"default": output}}})


def saved_tables(folder: Path) -> dict[str, Path]:
    """By model name, the folder of Parquet that a build in `folder` leaves."""
    return {name: folder / "tables" / name for name in [*MODELS.values(), _SCORER]}


def as_vars(folder: Path, settings: Mapping[str, object], where: str | None) -> str:
    """The value for `--vars`, which points the project at the input files in `folder`."""
    source = f"read_parquet('{LINES}')"
    if where:
        # The summary's note quotes this setting, so the reader's column takes the user's words.
        words = " ".join(where.split()).replace('"', '""')
        column = f'"({words})"' if words.isidentifier() else f'"{words}"'
        source = f"(select *, {settings['where']} as {column} from {source})"
        settings = {**settings, "where": column}
    variables = {f"basketry_{k}": _as_text(v) for k, v in {**settings, "source": source}.items()}
    if (folder / RECOMMENDABLE).exists():
        variables["basketry_recommendable"] = f"read_parquet('{RECOMMENDABLE}')"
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
