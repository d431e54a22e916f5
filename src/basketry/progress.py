"""Show how a run goes."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rich import progress
from rich.console import Console
from rich.text import Text

# Control characters, line separators, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str, style: str = "") -> Text:
    """Text from the user's data, with no say over the terminal or over rich's markup."""
    return Text(_UNPRINTABLE.sub(" ", text), style=style)


class Progress:
    """A bar that is drawn only on a terminal, and vanishes at the end."""

    def __init__(self, console: Console, says_choices: bool = False) -> None:
        self._says_choices = says_choices
        self._bar = progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn("{task.description}"),
            progress.BarColumn(),
            progress.TimeElapsedColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            refresh_per_second=5,
            disable=not console.is_terminal,
        )
        self._task = self._bar.add_task("", total=None)

    @contextmanager
    def step(self, description: str) -> Iterator[None]:
        self._bar.update(self._task, description=description)
        with self._bar:
            yield

    def advance(self, done: int, total: int) -> None:
        self._bar.update(self._task, completed=done, total=total + 1)

    def say(self, choices: Iterable[str]) -> None:
        for choice in choices if self._says_choices else ():
            self._bar.console.print(plain(choice, "dim"), soft_wrap=True)
