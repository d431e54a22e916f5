import shlex
from collections import Counter
from dataclasses import dataclass
from itertools import combinations, takewhile
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from basketry.reading import InputError, Loaded, ReadOptions
from basketry.reading.loader import load
from basketry.suggestions import as_call, as_command, suggesting


@dataclass
class Result:
    table: pa.Table
    loaded: Loaded

    @property
    def settings(self):
        return self.loaded.settings

    @property
    def said(self):
        return "\n".join(self.loaded.choices)

    def column(self, sql):
        lines = duckdb.connect().from_arrow(self.table).filter(self.settings.get("where", "true"))
        return [value for (value,) in lines.select(sql).fetchall()]

    def values(self, setting):
        return self.column(self.settings[setting])

    def times(self):
        return [f"{moment:%Y-%m-%d %H:%M}" for moment in self.values("ordered_at")]

    def baskets(self):
        """As the dbt project sees them: lines with a blank id are left out."""
        keys = zip(*map(self.column, self.settings["basket_id"]), strict=True)
        found = {}
        for key, item in zip(keys, self.values("item_id"), strict=True):
            if None not in (*key, item):
                found.setdefault(key, []).append(str(item))
        return list(found.values())

    def counts(self, length):
        baskets = [sorted(set(map(str.lower, basket))) for basket in self.baskets()]
        return Counter(" + ".join(items) for b in baskets for items in combinations(b, length))


@pytest.fixture
def read(tmp_path):
    """Loads paths or a table, or text or bytes saved under an awkward name."""
    folder = tmp_path / "it's [a] b=c"
    folder.mkdir()

    def read(data, **options):
        if isinstance(data, str | bytes):
            content, data = data, folder / "orders [1] (copy) *'.csv"
            data.write_bytes(content.encode() if isinstance(content, str) else content)
        destination = folder / "lines [1]'.parquet"
        with suggesting(as_command if isinstance(data, Path | list) else as_call, data, options):
            loaded = load(data, ReadOptions(**options), destination)
        with destination.open("rb") as file:
            return Result(pq.read_table(file), loaded)

    return read


@pytest.fixture
def suggested(read):
    """Expects a refusal, and runs each command that it suggests."""

    def run(command):
        _, _, *words = shlex.split(command)
        paths = [Path(word) for word in takewhile(lambda word: word[:2] != "--", words)]
        words = words[len(paths) :]
        options = {"basket": []}
        for flag, value in zip(words[::2], words[1::2], strict=True):
            if flag == "--basket":
                options["basket"].append(value)
            else:
                name = flag[2:].replace("-", "_")
                options[name] = int(value) if name == "header_row" else value
        return read(paths, **options)

    def suggested(data, message, **options):
        with pytest.raises(InputError, match=message) as refusal:
            read(data, **options)
        return [run(line) for line in str(refusal.value).splitlines() if "basketry run" in line]

    return suggested
