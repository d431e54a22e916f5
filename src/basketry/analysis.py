"""One run: read the data, build the dbt project on it, and hand back the result."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from rich.console import Console

from basketry import dbt_project
from basketry.engine import engine
from basketry.options import Options, as_data, check_memory, split
from basketry.progress import Progress
from basketry.reading import Data, InputError, Loaded, ReadOptions, listing
from basketry.suggestions import as_call, suggesting

if TYPE_CHECKING:
    from basketry.result import Result

MEMORY = "4g"


def run(
    data: Data,
    *,
    memory: str = MEMORY,
    scratch: str | os.PathLike[str] | None = None,
    log: str | os.PathLike[str] | None = None,
    progress: bool | Progress = True,
    **options: Unpack[Options],
) -> "Result":  # noqa: UP037 (inspect.signature would look for the name)
    """Find what sells together.

    Args:
        data: Order lines: a path, a list of paths, or a pandas, Polars or Arrow table.
        memory: The most that DuckDB may hold. Beyond it, it spills to `scratch`.
        scratch: A folder for temporary files, in place of the system's.
        log: A file to add dbt's log to.
        progress: Whether to show a progress bar, where standard error is a terminal.
        options: The flags of `basketry run`, such as `basket="order"` or `min_support=0.01`.

    Raises:
        InputError: The data cannot be read as asked.
        RunError: A setting was refused, or the analysis could not finish.
    """
    data = as_data(data)
    reading, settings = split(options)
    check_memory(memory)
    given = dict(options, memory=None if memory == MEMORY else memory, scratch=scratch, log=log)
    for path in _paths(data):
        if not path.exists():
            raise InputError(f"There is no file {path}.")
    if not isinstance(progress, Progress):
        progress = Progress(Console(stderr=True, force_jupyter=False, quiet=not progress))

    with ExitStack() as on_failure:
        temporary = tempfile.TemporaryDirectory(
            prefix="basketry-", dir=scratch, ignore_cleanup_errors=True
        )
        folder = Path(on_failure.enter_context(temporary)).absolute()
        log = Path(log or folder / "basketry.log").absolute()
        with engine() as dbt, log.open("a", encoding="utf-8", errors="replace") as log_file:
            with progress.step("Reading the data"), suggesting(as_call, data, given):
                loaded = _read(data, reading, options.get("recommendable"), folder, memory)
            progress.say(loaded.choices)
            print(*loaded.choices, sep="\n", file=log_file)

            with progress.step("Finding rules"):
                dbt_project.write_project(folder, memory)
                dbt.start_build(
                    folder, dbt_project.as_vars(folder, loaded.settings | settings, reading.where)
                )
                # These take a while, which passes while dbt parses on one core.
                from basketry.report.page import packed_libraries
                from basketry.result import Result

                packed_libraries()
                recommend_sql = dbt.finish_build(log_file, progress.advance)
        (folder / dbt_project.LINES).unlink()
        title = ", ".join(path.name for path in _paths(data)) or "Your baskets"
        result = Result(recommend_sql, temporary, memory, title, loaded, log)
        on_failure.pop_all()
        return result


def _paths(data: Data) -> list[Path]:
    return [data] if isinstance(data, Path) else data if isinstance(data, list) else []


def _read(data: Data, options: ReadOptions, stock: Data, folder: Path, memory: str) -> Loaded:
    """Write the project's input files into `folder`."""
    # DuckDB is imported only now, so that dbt's process starts first.
    from basketry.reading.loader import load

    loaded = load(data, options, folder / dbt_project.LINES, memory)
    loaded.choices += [f"A basket as read: {listing(items, limit=6)}" for items in loaded.baskets]
    if stock is not None:
        from basketry.recommendable import write_recommendable

        loaded.choices.append(write_recommendable(stock, loaded, folder))
    return loaded
