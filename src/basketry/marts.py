"""Read the finished marts, and settle what every output shows first."""

import glob
import json
import tempfile
import uuid
from collections import Counter
from pathlib import Path
from typing import Any

import duckdb

from basketry.tables import IS_BEST, TABLES, turned_on

Row = dict[str, Any]

ROWS_PER_PRODUCT = 2

_IS_WHOLE = "(segment = '(all)' and level = 'item')"
_SCOPE_ORDER = "segment <> '(all)', segment, level <> 'item', level"


class Marts:
    """Each folder of Parquet files as a view named after its mart.

    `names`, and `in`, leave out the marts of features that are off.
    """

    def __init__(
        self, folders: dict[str, Path], memory: str = "4g", spill: Path | None = None
    ) -> None:
        spill = spill or Path(tempfile.gettempdir()) / f"basketry-{uuid.uuid4().hex}"
        self.connection = duckdb.connect(
            config={"memory_limit": memory, "temp_directory": str(spill)}
        )
        self.connection.execute("set enable_progress_bar = false")
        for name, folder in folders.items():
            self.add_view(name, folder)
        on = turned_on(self.settings())
        self.names = [name for name in folders if name in on or self.rows(f"from {name} limit 1")]

    def add_view(self, name: str, folder: Path, columns: str = "*") -> None:
        files = str(Path(glob.escape(str(folder.absolute()))) / "*.parquet")
        rows = self.connection.read_parquet(files, hive_partitioning=False)
        rows.select(columns).create_view(name)

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def rows(self, sql: str) -> list[Row]:
        result = self.connection.execute(sql)
        columns = [column[0] for column in result.description]
        return [dict(zip(columns, values, strict=True)) for values in result.fetchall()]

    def in_order(self, name: str) -> duckdb.DuckDBPyRelation:
        """A mart's rows, those of the whole first, on a cursor of their own."""
        return self.connection.cursor().sql(
            f"from {name} order by {_SCOPE_ORDER}, {TABLES[name].order}"
        )

    def settings(self) -> dict[str, Any]:
        """The settings of the build, named without their prefix."""
        settings = json.loads(self.summary()["settings"])
        return {name.removeprefix("basketry_"): value for name, value in settings.items()}

    def summary(self) -> Row:
        """The run summary of the whole."""
        return self.rows(f"select * from run_summary where {_IS_WHOLE}")[0]

    def best_rule_count(self) -> int:
        sql = f"select count(*) as rules from rules where {_IS_WHOLE} and {IS_BEST}"
        return int(self.rows(sql)[0]["rules"])

    def top_bundles(self, limit: int) -> list[Row]:
        """The best bundles of the whole, varied: no product is in more than two of them."""
        candidates = self.rows(f"""
            select * from bundles
            where {_IS_WHOLE}
            order by is_largest desc, {TABLES["bundles"].order}
        """)
        chosen: list[Row] = []
        uses: Counter[str] = Counter()
        for bundle in candidates:
            items = set(bundle["items"])
            is_shown = any(items <= set(other["items"]) for other in chosen)
            if not is_shown and all(uses[item] < ROWS_PER_PRODUCT for item in items):
                chosen.append(bundle)
                uses.update(items)
                if len(chosen) == limit:
                    break
        return sorted(chosen, key=lambda bundle: -bundle["adjusted_lift_lower"])

    def top_rules(self, limit: int) -> list[Row]:
        """The best rules of the whole or, where it has none, the strongest of the others."""
        return self.rows(f"""
            select *, {IS_BEST} as is_best from rules
            where {_IS_WHOLE} and is_best = {self.best_rule_count() > 0}
            order by {TABLES["rules"].order}
            limit {limit}
        """)

    def evaluation(self) -> list[Row]:
        """The recommendation methods, best first; none unless evaluation was turned on."""
        if "evaluation" not in self:
            return []
        return self.rows("""
            select method, k, test_baskets, hit_rate, ndcg, mrr, catalog_coverage
            from evaluation
            order by hit_rate desc, method
        """)
