"""What `basketry.run` returns."""

import io
import os
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock
from typing import Any, Self

import duckdb
from pandas import DataFrame
from rich.console import Console

from basketry.carts import cart_lines
from basketry.dbt_project import saved_tables
from basketry.export import file_names, write_tables
from basketry.marts import Marts
from basketry.notebook import as_html
from basketry.output_folder import REPORT_NAME, publishing
from basketry.reading import Loaded
from basketry.reading.workspace import literal
from basketry.report import write_report
from basketry.tables import MODELS
from basketry.terminal import print_results


def _table(name: str) -> cached_property[DataFrame]:
    def read(result: Result) -> DataFrame:
        return _data_frame(result._open_marts().in_order(name))

    read.__doc__ = f"The table {MODELS[name]}."
    return cached_property(read)


class Result:
    """The tables of a run as pandas DataFrames. That of a feature that is off has no rows.

    They are read from temporary files, which go when the result does, or on `close()`.
    """

    items = _table("items")
    pairs = _table("pairs")
    itemsets = _table("itemsets")
    bundles = _table("bundles")
    rules = _table("rules")
    rule_items = _table("rule_items")
    rule_trends = _table("rule_trends")
    recommendations = _table("recommendations")
    evaluation = _table("evaluation")
    next_purchases = _table("next_purchases")
    customer_offers = _table("customer_offers")
    alternatives = _table("alternatives")
    offer_evaluation = _table("offer_evaluation")
    run_summary = _table("run_summary")

    choices: list[str]
    """How the data was read: what was guessed, converted or left out."""

    def __init__(
        self,
        recommend_sql: str,
        temporary: TemporaryDirectory[str],
        memory: str,
        title: str,
        loaded: Loaded,
        log: Path,
    ) -> None:
        self.choices = loaded.choices
        folder = Path(temporary.name).absolute()
        tables = saved_tables(folder)
        marts = {name: tables[model] for name, model in MODELS.items()}
        self.marts = Marts(marts, memory, spill=folder / "spill")
        for model in tables.keys() - MODELS.values():
            self.marts.add_view(model, tables[model])
        if loaded.left_out:
            words = " ".join(f"Left out: {what} ({n:,})." for what, n in loaded.left_out.items())
            note = f"concat_ws(' ', note, {literal(words)})"
            self.marts.add_view("run_summary", marts["run_summary"], f"* replace ({note} as note)")
        self._recommend_sql = recommend_sql
        self._title = title
        self._segment_name = loaded.segment_name
        self._log = log
        # The report and the highlights share one connection.
        self._lock = RLock()
        self._close = weakref.finalize(self, _discard, self.marts, temporary)

    def recommend(self, carts: Any) -> DataFrame:
        """The best next items for each cart: `basket_id`, `rank`, `item_id`, `score` and more.

        `carts` is one list of item ids, a list of such lists, a dict of them by cart, or a
        pandas, Polars or Arrow table with `basket_id` and `item_id`.
        """
        with self._open_marts().connection.cursor() as cursor:
            cursor.register("carts", cart_lines(carts))
            return _data_frame(cursor.sql(self._recommend_sql).order("basket_id, rank"))

    def save(self, folder: str | os.PathLike[str], *, parquet: bool = False) -> None:
        """Write what the command writes: the tables, the report and the log.

        Raises `OutputError` rather than overwrite a file that basketry did not write.
        """
        names = [REPORT_NAME, *file_names(parquet, self._open_marts().names)]
        log = self._log.read_bytes()
        with publishing(Path(folder).expanduser(), names) as output:
            output.log.write_bytes(log)
            self.write(output.staging, parquet)

    def write(self, folder: Path, parquet: bool) -> None:
        """Write the tables and the report into an empty folder, with none of `save`'s guards."""
        with self._lock, ThreadPoolExecutor() as pool:
            tables = pool.submit(write_tables, self.marts, folder, parquet)
            write_report(self.marts, folder / REPORT_NAME, self._title, self._segment_name)
            tables.result()

    def close(self) -> None:
        """Delete the temporary files. DataFrames that were already taken stay usable."""
        self._close()

    def _open_marts(self) -> Marts:
        if not self._close.alive:
            raise ValueError("This result is closed. Take its tables before its `with` block ends.")
        return self.marts

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        if not self._close.alive:
            return "<closed basketry.Result>"
        text = io.StringIO()
        with self._lock:
            console = Console(file=text, width=100, force_jupyter=False, color_system=None)
            print_results(console, self.marts)
        return text.getvalue().rstrip()

    def _repr_html_(self) -> str | None:
        with self._lock:
            return as_html(self.marts, self.choices) if self._close.alive else None


def _data_frame(rows: duckdb.DuckDBPyRelation) -> DataFrame:
    """Money as floats, and arrays as lists, which compare and print as people expect."""
    frame = rows.df()
    for column, kind in zip(rows.columns, rows.types, strict=True):
        if kind.id == "list":
            frame[column] = frame[column].map(list, na_action="ignore")
    return frame


def _discard(marts: Marts, temporary: TemporaryDirectory[str]) -> None:
    marts.connection.close()
    temporary.cleanup()
