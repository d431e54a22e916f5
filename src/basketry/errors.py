"""The failure of a run that is neither the input file's fault nor the output folder's."""


class RunError(Exception):
    """Spark or dbt could not finish. The message is one line, for the user."""
