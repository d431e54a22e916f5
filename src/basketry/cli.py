"""The command line. Settings pass through as typed: the dbt project validates them."""

import dataclasses
import io
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from basketry.errors import RunError
from basketry.reading import InputError, ReadOptions

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

_columns = partial(typer.Option, rich_help_panel="Columns (usual names are recognised)")
_file = partial(typer.Option, rich_help_panel="The file's form (detected unless given)")
_analysis = partial(typer.Option, rich_help_panel="Analysis")


@app.callback()
def main() -> None:
    """Market-basket analysis: find what sells together."""


@app.command()
def run(
    file: Annotated[Path, typer.Argument(help="CSV, TSV, Excel or Parquet file of orders.")],
    out: Annotated[Path, typer.Option(help="Folder for the results.")] = Path("basketry-output"),
    parquet: Annotated[bool, typer.Option("--parquet", help="Write Parquet, not CSV.")] = False,
    memory: Annotated[str, typer.Option(help="Most memory for Spark.")] = "4g",
    basket: Annotated[
        list[str] | None,
        _columns(help="Column of the basket id. Repeat for a key of several columns."),
    ] = None,
    item: Annotated[str | None, _columns(help="Column of the item id.")] = None,
    item_name: Annotated[str | None, _columns(help="Column of the display name, or none.")] = None,
    quantity: Annotated[
        str | None, _columns(help="Quantity column, or none. Lines of 0 or less are left out.")
    ] = None,
    amount: Annotated[
        str | None, _columns(help="Column or SQL for the line's total, or none.")
    ] = None,
    ordered_at: Annotated[str | None, _columns(help="Date or time column, or none.")] = None,
    segment_by: Annotated[
        str | None, _columns(help="Column whose values are each analysed on their own.")
    ] = None,
    levels: Annotated[
        list[str] | None, _columns("--level", help="Hierarchy column, finest first. Repeatable.")
    ] = None,
    where: Annotated[str | None, _columns(help="Spark SQL filter on the lines.")] = None,
    encoding: Annotated[
        str | None, _file(help="Text encoding, such as utf-8, cp1252 or cp949.")
    ] = None,
    delimiter: Annotated[
        str | None, _file(help="One character, or comma, semicolon, tab, pipe or space.")
    ] = None,
    sheet: Annotated[
        str | None, _file(help="Excel sheet. Default: the longest visible one.")
    ] = None,
    layout: Annotated[str | None, _file(help="lines, baskets or onehot.")] = None,
    header_row: Annotated[
        int | None, _file(help="The header's row number, from 1; 0 for no header.")
    ] = None,
    skip_rows: Annotated[int | None, _file(help="Rows to ignore at the top.")] = None,
    item_separator: Annotated[
        str | None, _file(help="What separates several items in one cell.")
    ] = None,
    decimal: Annotated[str | None, _file(help="Decimal mark: point or comma.")] = None,
    date_order: Annotated[str | None, _file(help="dmy, mdy or ymd.")] = None,
    min_support: Annotated[
        str | None, _analysis(help="Least share of baskets, from 0 to 1, or auto.")
    ] = None,
    min_count: Annotated[
        str | None, _analysis(help="Fewest baskets that an itemset must be in.")
    ] = None,
    max_itemsets: Annotated[str | None, _analysis(help="How many itemsets auto aims for.")] = None,
    min_confidence: Annotated[
        str | None, _analysis(help="Least confidence of a rule, from 0 to 1.")
    ] = None,
    min_lift: Annotated[str | None, _analysis(help="Least lift of a rule.")] = None,
    max_length: Annotated[
        str | None, _analysis(help="Most items in a rule; 0 for no limit.")
    ] = None,
    max_consequent_length: Annotated[
        str | None, _analysis(help="Most items in a consequent; 0 for no limit.")
    ] = None,
    max_basket_size: Annotated[
        str | None, _analysis(help="Leave out baskets with more items.")
    ] = None,
    max_candidates: Annotated[
        str | None, _analysis(help="Stop rather than count more candidates or rules.")
    ] = None,
    alpha: Annotated[
        str | None, _analysis(help="Accepted chance of any falsely significant rule.")
    ] = None,
    exclude_items: Annotated[
        list[str] | None, _analysis(help="Item id that takes no part. Repeatable.")
    ] = None,
    antecedent_contains: Annotated[
        list[str] | None, _analysis(help="Keep rules that start from this id. Repeatable.")
    ] = None,
    consequent_in: Annotated[
        list[str] | None, _analysis(help="Keep rules that lead to this id. Repeatable.")
    ] = None,
    period: Annotated[
        str | None, _analysis(help="day, week, month, quarter or year: adds trends.")
    ] = None,
    top_n: Annotated[str | None, _analysis(help="Recommendations per item.")] = None,
    ignore_case: Annotated[bool, _analysis(help="Ids differing only in case are one item.")] = True,
    evaluate: Annotated[bool, _analysis("--evaluate", help="Measure the recommendations.")] = False,
) -> None:
    """Mine association rules from FILE, and write the tables and a report."""
    settings = {name: value for name, value in locals().items() if value is not None}
    for name in ("file", "out", "parquet", "memory"):
        del settings[name]
    names = {field.name for field in dataclasses.fields(ReadOptions)} & set(settings)
    reading = ReadOptions(**{name: settings.pop(name) for name in names})

    # Imported here so that --help does not wait for Spark and DuckDB.
    from basketry.output_folder import OutputError
    from basketry.pipeline import Job, run_job
    from basketry.terminal import plain

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        if not file.exists():
            raise InputError(f"There is no file {file}.")
        run_job(Job(file, reading, settings, out, parquet, memory), Console())
    except Exception as error:
        is_expected = isinstance(error, InputError | OutputError | RunError)
        message = str(error) if is_expected else f"Unexpected error: {error!r}"[:300]
        for line in [*message.splitlines(), *getattr(error, "__notes__", [])]:
            Console(stderr=True).print(plain(line, "red"), soft_wrap=True)
        raise typer.Exit(1) from error
