"""Put a run's results in the output folder: all or none, and never over someone else's file.

The hidden folder `.basketry` holds the lock, a run's scratch, and a manifest with the digest of
every file that basketry wrote. A file is basketry's own only while it matches its digest.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from basketry.errors import OutputError
from basketry.export import file_names

MANIFEST_FORMAT = 1
REPORT_NAME = "report.html"
RESULT_NAMES = (REPORT_NAME, *file_names(parquet=False), *file_names(parquet=True))


class OutputFolder:
    """Where a run may write: `work` for scratch, `staging` for results, and the `log` file."""

    def __init__(self, out: Path) -> None:
        self.out = out.absolute()
        self.log = self.out / "basketry.log"
        self.state = self.out / ".basketry"
        self._scratch = self.state / "scratch"
        self.work = self._scratch / "work"
        self.staging = self._scratch / "staging"
        self._previous = self._scratch / "previous"
        self._manifest = self.state / "manifest.json"
        # The next manifest. It exists only while files are being swapped.
        self._pending = self.state / "pending.json"

    def prepare(self, names: list[str]) -> None:
        """Clear up after a killed run, and make sure that `names` can be written."""
        if not self._manifest.exists():
            self._refuse_foreign([*names, self.log.name, ".basketry/scratch"], own={})
            _write_manifest(self._manifest, {})
        self.clean_up()
        own = self._own_files()
        self._refuse_foreign(names, own)
        if names == [REPORT_NAME] and set(own) - {REPORT_NAME}:
            raise OutputError(
                f"{self.out} holds the tables of a run, which a report alone would replace. "
                "Choose another folder with --out."
            )
        for folder in (self.work, self.staging, self._previous):
            folder.mkdir(parents=True, exist_ok=True)
        self.log.unlink(missing_ok=True)
        self.log.touch()

    def publish(self) -> None:
        """Swap the staged files for the previous ones. The last rename commits the swap."""
        with ThreadPoolExecutor() as pool:
            paths = sorted(self.staging.iterdir())
            new = dict(zip((path.name for path in paths), pool.map(_digest, paths), strict=True))
        old = self._own_files()
        self._refuse_foreign(new, old)
        _write_manifest(self._pending, new)
        for name in old:
            (self.out / name).replace(self._previous / name)
        for name in new:
            (self.staging / name).replace(self.out / name)
        self._pending.replace(self._manifest)

    def clean_up(self) -> None:
        """Undo a swap that was not committed, then delete the scratch. Safe to interrupt."""
        if self._pending.exists():
            for folder in (self.staging, self._previous):
                folder.mkdir(parents=True, exist_ok=True)
            for name, digest in _read_manifest(self._pending).items():
                if not (self.staging / name).exists() and _matches(self.out / name, digest):
                    (self.out / name).replace(self.staging / name)
            for path in self._previous.iterdir():
                if not os.path.lexists(self.out / path.name):
                    path.replace(self.out / path.name)
            self._pending.unlink()
        # Another program may hold a file open on Windows; the next run deletes what is left.
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _own_files(self) -> dict[str, str]:
        written = _read_manifest(self._manifest).items()
        return {name: digest for name, digest in written if _matches(self.out / name, digest)}

    def _refuse_foreign(self, names: Iterable[str], own: dict[str, str]) -> None:
        for name in names:
            if name not in own and os.path.lexists(self.out / name):
                raise OutputError(
                    f"{self.out / name} was not written by basketry, or has been edited since. "
                    "Move it away, or choose another folder with --out."
                )


@contextmanager
def publishing(out: Path, names: Iterable[str] = RESULT_NAMES) -> Iterator[OutputFolder]:
    """Hold `out` for one run, and publish what was staged if the block ends without an error.

    `names` are the files that the run may produce. One that is in the way is refused at once.
    """
    folder = OutputFolder(out)
    with ExitStack() as lock:
        with _explained(folder.out):
            if out.is_file():
                raise OutputError(f"{out} is a file. Give --out a folder.")
            folder.state.mkdir(parents=True, exist_ok=True)
            lock.enter_context(FileLock(folder.state / "lock", blocking=False))
            folder.prepare(list(names))
        try:
            yield folder
            with _explained(folder.out):
                folder.publish()
        finally:
            with _explained(folder.out):
                folder.clean_up()


@contextmanager
def _explained(out: Path) -> Iterator[None]:
    try:
        yield
    except Timeout as error:
        raise OutputError(
            f"Another basketry run is writing to {out}. "
            "Wait for it to finish, or choose another folder with --out."
        ) from error
    except OSError as error:
        raise OutputError(
            f"Cannot write to {error.filename or out}: {error.strerror or error}. "
            "Close any program that has it open, or choose another folder with --out."
        ) from error


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _matches(path: Path, digest: str) -> bool:
    return path.is_file() and not path.is_symlink() and _digest(path) == digest


def _write_manifest(path: Path, files: dict[str, str]) -> None:
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps({"format": MANIFEST_FORMAT, "files": files}, indent=2), "utf-8")
    draft.replace(path)


def _read_manifest(path: Path) -> dict[str, str]:
    try:
        manifest = json.loads(path.read_text("utf-8"))
    except ValueError:
        manifest = None
    match manifest:
        case {"format": version, "files": dict(files)} if version == MANIFEST_FORMAT:
            if all(Path(name).name == name for name in files):
                return files
    raise OutputError(
        f"{path} is damaged, or comes from another version of basketry. "
        "Choose another folder with --out."
    )
