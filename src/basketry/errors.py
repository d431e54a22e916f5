"""The failures that are not the input's fault. Each message is one line, for the user."""

import re

from basketry.flags import with_flags


class RunError(Exception):
    """A setting was refused, or dbt or its engine could not finish."""


class OutputError(Exception):
    """The output folder cannot be used."""


def explain(message: str) -> str:
    """The cause of a failed build in one line, with settings called by their flags."""
    if refusal := re.search("basketry: (.*)", message):
        return with_flags(refusal[1])
    if "Out of Memory" in message:
        return "DuckDB ran out of memory. Give it more with --memory, or raise --min-support."
    return f"The analysis failed: {one_line(message)}"


def one_line(message: str) -> str:
    return " ".join(message.split())[:400]
