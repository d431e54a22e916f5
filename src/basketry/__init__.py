"""Market-basket analysis of a file or a table, on the basketry dbt project. Start at `run`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from basketry.analysis import run
    from basketry.errors import OutputError, RunError
    from basketry.options import Options
    from basketry.reading import InputError
    from basketry.result import Result

__all__ = ["InputError", "Options", "OutputError", "Result", "RunError", "run"]

_MODULES = {
    "InputError": "reading",
    "Options": "options",
    "OutputError": "errors",
    "Result": "result",
    "RunError": "errors",
    "run": "analysis",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that `--help` and dbt's process do not wait for what they lack."""
    if name not in _MODULES:
        raise AttributeError(f"module 'basketry' has no attribute {name!r}")
    return getattr(import_module(f"basketry.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
