"""Assemble the page from its template, its scripts, its libraries and its data."""

import base64
import gzip
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from typing import Any

import orjson
from jinja2 import Environment, StrictUndefined

from basketry.marts import Marts
from basketry.report.parts import read_parts, row_counts
from basketry.report.summary import read_summary

_ASSETS = files("basketry.report") / "assets"


def write_report(marts: Marts, path: Path, title: str, segment_name: str | None = None) -> None:
    """Write the report to `path`.

    `title` names the data, such as the file that was read. `segment_name` is the data's word for a
    segment, such as Country; without it, the name of the run's segment column is used.
    """
    summary: dict[str, Any] = read_summary(marts, segment_name) | {"row_counts": row_counts(marts)}
    parts = read_parts(marts, [scope["scope_id"] for scope in summary["scopes"]])
    contents = {name: orjson.dumps(value) for name, value in {"summary": summary, **parts}.items()}

    environment = Environment(autoescape=True, undefined=StrictUndefined)
    page = environment.from_string((_ASSETS / "report.html").read_text("utf-8")).render(
        title=title,
        styles=(_ASSETS / "report.css").read_text("utf-8"),
        modules=_modules(),
        # The page unpacks each of these when a view first needs it.
        packs={name: _pack(raw) for name, raw in contents.items()} | packed_libraries(),
    )
    # A title taken from a file name may hold bytes that are not UTF-8.
    path.write_text(page, encoding="utf-8", errors="replace")


@cache
def packed_libraries() -> dict[str, str]:
    return {
        "datatables": _pack(_shipped_with("itables", "html/dt_bundle.js")),
        "plotly": _pack(_shipped_with("plotly", "package_data/plotly.min.js")),
    }


def _pack(content: bytes) -> str:
    return _base64(gzip.compress(content, 4, mtime=0))


def _modules() -> dict[str, str]:
    """An import map that holds each script, so that they stay modules inside one file."""
    return {
        f"report/{script.name}": f"data:text/javascript;base64,{_base64(script.read_bytes())}"
        for script in sorted((_ASSETS / "scripts").iterdir(), key=lambda script: script.name)
    }


def _shipped_with(package: str, file: str) -> bytes:
    """A file of an installed package, read without the cost of importing the package."""
    return Path(str(distribution(package).locate_file(f"{package}/{file}"))).read_bytes()


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
