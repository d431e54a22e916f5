"""Assemble the page from its template, its assets and its data."""

from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from basketry.marts import NO_BEST_RULES, Marts
from basketry.report.data import report_data

_SCRIPTS = ["text.js", "charts.js", "rules.js", "recommendations.js", "report.js"]


def write_report(marts: Marts, path: Path, title: str) -> None:
    """Write the report to `path`. `title` names the data, such as the file that was read."""
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {
        "separators": (",", ":"),
        "ensure_ascii": False,
        "default": float,
    }
    page = environment.from_string(_asset("report.html")).render(
        title=title,
        summary=marts.summary(),
        evaluation=marts.evaluation(),
        no_best_rules=NO_BEST_RULES,
        data=report_data(marts),
        styles=_asset("report.css"),
        chart_library=(files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8"),
        scripts=[_asset(name) for name in _SCRIPTS],
    )
    # A title taken from a file name may hold bytes that are not UTF-8.
    path.write_text(page, encoding="utf-8", errors="replace")


def _asset(name: str) -> str:
    return (files("basketry.report") / "assets" / name).read_text("utf-8")
