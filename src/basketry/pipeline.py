"""One run, from a file to published results."""

import signal
import tempfile
import traceback
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stderr
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from basketry.errors import RunError
from basketry.export import file_names, write_tables
from basketry.marts import Marts
from basketry.output_folder import REPORT_NAME, publishing
from basketry.reading import ReadOptions, load
from basketry.report import write_report
from basketry.spark import EmbeddedSpark
from basketry.terminal import plain, print_results


@dataclass(frozen=True)
class Job:
    file: Path
    reading: ReadOptions
    settings: Mapping[str, object]
    out: Path
    parquet: bool
    memory: str


def run_job(job: Job, console: Console) -> None:
    columns = SpinnerColumn(), TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn()
    with (
        publishing(job.out, [REPORT_NAME, *file_names(job.parquet)]) as folder,
        _logging_to(folder.log) as log,
        _plain_path_to(folder.work) as work,
    ):
        with Progress(*columns, console=console, transient=True, redirect_stderr=False) as progress:
            marts = Marts(_analyse(job, work, log, progress))
            progress.update(progress.task_ids[0], description="Writing the results", total=None)
            write_tables(marts, folder.staging, job.parquet)
            write_report(marts, folder.staging / REPORT_NAME, job.file.name)
        print_results(console, marts)
    console.print()
    console.print(plain(f"The tables and {REPORT_NAME} are in {job.out}"), soft_wrap=True)


def _analyse(job: Job, work: Path, log: IO[str], progress: Progress) -> dict[str, Path]:
    """Load the file and parse the project while the JVM starts, then build."""
    task = progress.add_task("Reading the file", total=None)
    spark = EmbeddedSpark(work, log, job.memory, job.file)
    with ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor())
        stack.callback(spark.stop)
        _stop_on_interrupt(spark)
        session = pool.submit(spark.start)

        lines = work / "lines.parquet"
        loaded = load(job.file, job.reading, lines)
        for choice in loaded.choices:
            progress.console.print(plain(choice, "dim"), soft_wrap=True)

        # dbt takes seconds to import, which a file that cannot be read should not wait for.
        from basketry.engine import Engine

        progress.update(task, description="Starting Spark")
        settings = {"source": f"parquet.`{lines}`", **loaded.settings, **job.settings}
        engine = Engine(work, settings, log)
        engine.check_settings()
        if session.exception():
            raise RunError(
                "Spark could not start. It needs Java 17 or 21 on the PATH or in JAVA_HOME, "
                "and a --memory such as 4g."
            ) from session.exception()

        progress.update(task, description="Finding rules")
        return engine.build(
            session.result(), lambda done, total: progress.update(task, completed=done, total=total)
        )


def _stop_on_interrupt(spark: EmbeddedSpark) -> None:
    """dbt cannot cancel an embedded Spark's statement, and would wait for it to end."""

    def stop(*_: object) -> None:
        spark.stop()
        raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)


@contextmanager
def _logging_to(path: Path) -> Iterator[IO[str]]:
    """Send stray output to the log, and leave the traceback of any failure there."""
    with path.open("a", encoding="utf-8", errors="replace") as log, redirect_stderr(log):
        try:
            yield log
        except Exception as error:
            traceback.print_exc(file=log)
            error.add_note(f"The full log is in {path}")
            raise


@contextmanager
def _plain_path_to(folder: Path) -> Iterator[Path]:
    """Spark reads brackets in a path as a pattern, so it reaches the folder through a link."""
    with tempfile.TemporaryDirectory(prefix="basketry-") as temporary:
        link = Path(temporary) / "work"
        link.symlink_to(folder, target_is_directory=True)
        yield link
