"""What the commands add to the library: the output folder, printing and an exit status."""

import gc
import io
import signal
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rich.console import Console

import basketry
from basketry.engine import stop_idle
from basketry.errors import OutputError, RunError
from basketry.export import file_names
from basketry.output_folder import REPORT_NAME, OutputFolder, publishing
from basketry.progress import Progress, plain
from basketry.reading import InputError
from basketry.suggestions import as_command, suggesting
from basketry.tables import PERSONAL, turned_on

# DuckDB, dbt and the report are imported where they are used, so that dbt's process starts first.


def run_command(
    given: Mapping[str, Any], files: list[Path], out: Path, parquet: bool, **options: Any
) -> None:
    """`given` has those of the other arguments that are not at their defaults."""
    names = [REPORT_NAME, *file_names(parquet, turned_on(options))]
    # The report's lists are many small objects, and none of them garbage.
    gc.set_threshold(1_000_000)
    with _console() as console:
        progress = Progress(console, says_choices=True)
        with (
            _logged_output(out, names) as folder,
            suggesting(as_command, files, {**given, "files": None}),
            basketry.run(
                files[0] if len(files) == 1 else files,
                scratch=folder.work,
                log=folder.log,
                progress=progress,
                **options,
            ) as result,
        ):
            from basketry.terminal import print_results

            stop_idle()
            with progress.step("Writing the results"):
                result.write(folder.staging, parquet)
            console.print()
            print_results(console, result.marts)
        console.print()
        console.print(plain(f"The tables and {REPORT_NAME} are in {out}"), soft_wrap=True)
        if PERSONAL in result.marts:
            [name] = file_names(parquet, [PERSONAL])
            console.print(f"{name} holds customer ids, which are personal data.", soft_wrap=True)
    gc.freeze()  # Spares the interpreter a last collection.


def report_command(out: Path, dbt_flags: Mapping[str, object]) -> None:
    with _console() as console:
        with _logged_output(out, [REPORT_NAME]) as folder:
            from basketry.report import write_report
            from basketry.terminal import print_results
            from basketry.warehouse import fetch_marts

            with Progress(console).step("Reading the marts"):
                marts, project = fetch_marts(dbt_flags, folder.work)
                write_report(marts, folder.staging / REPORT_NAME, project)
            print_results(console, marts, settings_as_flags=False)
        console.print()
        console.print(plain(f"The report is {out / REPORT_NAME}"), soft_wrap=True)


@contextmanager
def _console() -> Iterator[Console]:
    """Standard output, for a block whose failure is told in a line or two on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield Console()
    except Exception as error:
        is_expected = isinstance(error, InputError | OutputError | RunError)
        message = str(error) if is_expected else f"Unexpected error: {error!r}"[:300]
        for line in [*message.splitlines(), *getattr(error, "__notes__", [])]:
            Console(stderr=True).print(plain(line, "red"), soft_wrap=True)
        raise SystemExit(1) from error


@contextmanager
def _logged_output(out: Path, names: list[str]) -> Iterator[OutputFolder]:
    """Hold the output folder, and leave the traceback of any failure in its log."""
    with publishing(out, names) as folder:
        try:
            yield folder
        except Exception as error:
            with folder.log.open("a", encoding="utf-8", errors="replace") as log:
                traceback.print_exc(file=log)
            error.add_note(f"The full log is in {folder.log}")
            raise
