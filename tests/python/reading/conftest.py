from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from basketry.reading import ReadOptions, load


@dataclass
class Result:
    table: pa.Table
    settings: dict
    said: str

    def column(self, sql):
        return self.table[sql[1:-1].replace("``", "`")].to_pylist()

    def values(self, setting):
        return self.column(self.settings[setting])

    def times(self):
        return [f"{moment:%Y-%m-%d %H:%M}" for moment in self.values("ordered_at")]

    def baskets(self):
        """As the dbt project sees them: ids trimmed, and lines with a blank id left out."""
        keys = zip(*map(self.column, self.settings["basket_id"]), strict=True)
        found = {}
        for key, item in zip(keys, self.values("item_id"), strict=True):
            if all(text and text.strip() for text in (*key, item)):
                found.setdefault(tuple(map(str.strip, key)), []).append(item.strip())
        return list(found.values())


@pytest.fixture
def read(tmp_path):
    """Loads a path, or text or bytes saved under an awkward name."""

    def read(content, **options):
        path = content
        if not isinstance(content, Path):
            path = tmp_path / "orders [1] (copy) *'.csv"
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        destination = tmp_path / "lines [1]'.parquet"
        loaded = load(path, ReadOptions(**options), destination)
        with destination.open("rb") as file:
            return Result(pq.read_table(file), loaded.settings, "\n".join(loaded.choices))

    return read
