"""Run dbt in a process of its own, which is kept for the next run.

dbt takes over its process's logging, reads its environment, and cannot run twice at once. Apart,
it does none of that to the caller, its long import passes while the input is read, and an
interrupted run ends at once. `basketry.worker` is the other side.
"""

import atexit
import json
import os
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, cast

from basketry.errors import RunError, explain


class Engine:
    def __init__(self) -> None:
        environment = {k: v for k, v in os.environ.items() if not k.upper().startswith("DBT_")}
        # dbt would load more of them from a .env file in any folder above its own.
        environment["PYTHON_DOTENV_DISABLED"] = "1"
        # The caller's packages, but not its working folder, where a file could hide one of them.
        paths = [Path(path).absolute() for path in sys.path]
        environment["PYTHONPATH"] = os.pathsep.join(str(p) for p in paths if p != Path.cwd())
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-m", "basketry.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=Path(__file__).parent,
            env=environment,
            encoding="utf-8",
            errors="replace",
        )
        self._requests = cast(IO[str], self._process.stdin)
        self._replies = cast(IO[str], self._process.stdout)
        self.is_busy = False

    def start_build(self, folder: Path, variables: str) -> None:
        """Have the project in `folder` built. `finish_build` tells of any failure."""
        self.is_busy = True
        with suppress(OSError):
            request = {"folder": str(folder), "vars": variables}
            print(json.dumps(request), file=self._requests, flush=True)

    def finish_build(self, log: IO[str], on_progress: Callable[[int, int], None]) -> str:
        """Wait for the build, and return the SQL of `recommend()`. Raises `RunError`."""
        for line in self._replies:
            # Any other line is something that a library printed.
            reply: Any = json.loads(line) if line.startswith('{"reply"') else line.rstrip()
            match reply:
                case {"reply": "progress", "done": done, "total": total}:
                    on_progress(done, total)
                case {"reply": "built", "recommend_sql": str(sql)}:
                    self.is_busy = False
                    return sql
                case {"reply": "failed", "message": message}:
                    self.is_busy = False
                    raise RunError(explain(message))
                case {"reply": "log", "text": text} | text:
                    print(text, file=log, flush=True)
        raise RunError(
            f"dbt's process ended early, with status {self._process.wait()}. "
            "If the machine ran out of memory, lower --memory."
        )

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        """End the process at once. Everything that it wrote is scratch."""
        self._process.kill()
        with suppress(OSError), self._process:
            pass


_idle: deque[Engine] = deque()


@contextmanager
def engine() -> Iterator[Engine]:
    """An engine that no other thread holds. A new one starts in the background."""
    taken = _take_idle() or Engine()
    try:
        yield taken
    finally:
        if taken.is_busy or _idle:
            taken.stop()
        else:
            _idle.append(taken)


def _take_idle() -> Engine | None:
    with suppress(IndexError):
        while not (candidate := _idle.pop()).is_alive():
            candidate.stop()
        return candidate
    return None


@atexit.register
def stop_idle() -> None:
    while idle := _take_idle():
        idle.stop()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)
