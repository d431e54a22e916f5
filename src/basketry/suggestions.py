"""Turns each likely reading of doubtful data into the user's own command or call, amended."""

import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from basketry.options import is_table
from basketry.reading import Data, Doubt, flag, parts

Wording = Callable[[Data, Mapping[str, Any]], str]


@contextmanager
def suggesting(wording: Wording, data: Data, options: Mapping[str, Any]) -> Iterator[None]:
    """Give a `Doubt` from the block its suggestions, in place of any that it has."""
    try:
        yield
    except Doubt as doubt:
        given = {name: value for name, value in options.items() if value is not None}
        doubt.suggestions = [wording(data, given | reading) for reading in doubt.args[1:]]
        raise


def as_command(files: Data, options: Mapping[str, Any]) -> str:
    words = ["basketry", "run", *parts(files)]
    for name, value in options.items():
        if isinstance(value, bool):
            words.append(flag(name if value else f"no_{name}"))
        else:
            words += [word for member in parts(value) for word in (flag(name), member)]
    return shlex.join(map(str, words))


def as_call(data: Data, options: Mapping[str, Any]) -> str:
    keywords = [f"{name}={_as_python(name, value)}" for name, value in options.items()]
    return f"basketry.run({', '.join([_as_python('data', data), *keywords])})"


def _as_python(name: str, value: Any) -> str:
    """A table or an array is too large to write out, so `name` stands for it."""
    if isinstance(value, str | os.PathLike):
        return repr(str(value))
    if not isinstance(value, Iterable) and not is_table(value):
        return str(value)
    if is_table(value) or hasattr(value, "shape"):
        return name
    return f"[{', '.join(_as_python(name, member) for member in value)}]"
