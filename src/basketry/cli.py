"""The command line. Settings pass through as typed: the dbt project validates them."""

from functools import partial
from inspect import signature
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

_columns = partial(typer.Option, rich_help_panel="Columns (usual names are recognised)")
_file = partial(typer.Option, rich_help_panel="The file's form (detected unless given)")
_analysis = partial(typer.Option, rich_help_panel="Analysis (docs/settings.md has the defaults)")
_dbt = partial(typer.Option, rich_help_panel="As in dbt")


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(version("basketry"))
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Market-basket analysis: find what sells together."""


@app.command()
def run(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="CSV, TSV, Excel or Parquet files of orders."),
    ],
    out: Annotated[Path, typer.Option(help="Folder for the results.")] = Path("basketry-output"),
    parquet: Annotated[bool, typer.Option("--parquet", help="Write Parquet, not CSV.")] = False,
    memory: Annotated[
        str, typer.Option(help="Most memory for DuckDB, which spills to disk beyond it.")
    ] = "4g",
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
    customer: Annotated[str | None, _columns(help="Column of the customer id, or none.")] = None,
    segment_by: Annotated[
        str | None, _columns(help="Column whose values are each analysed on their own.")
    ] = None,
    level: Annotated[
        list[str] | None, _columns(help="Hierarchy column, finest first. Repeatable.")
    ] = None,
    where: Annotated[str | None, _columns(help="Spark SQL filter on the lines.")] = None,
    products: Annotated[
        Path | None, _columns(help="File of products, whose columns are joined on the item id.")
    ] = None,
    ignore_case: Annotated[bool, _columns(help="Ids differing only in case are one item.")] = True,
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
    recommendable: Annotated[
        Path | None, _analysis(help="File of the item ids that may be offered, such as the stock.")
    ] = None,
    top_n: Annotated[str | None, _analysis(help="Recommendations per item.")] = None,
    evaluate: Annotated[bool, _analysis("--evaluate", help="Measure the recommendations.")] = False,
) -> None:
    """Mine association rules from FILE, and write the tables and a report."""
    arguments = locals()
    # Imported here so that --help does not wait.
    from basketry.commands import run_command

    defaults = {name: option.default for name, option in signature(run).parameters.items()}
    given = {name: value for name, value in arguments.items() if value != defaults[name]}
    run_command(given, **arguments)


@app.command()
def report(
    out: Annotated[Path, typer.Option(help="Folder for the report.")] = Path("basketry-report"),
    project_dir: Annotated[Path | None, _dbt(help="Folder of dbt_project.yml.")] = None,
    profiles_dir: Annotated[Path | None, _dbt(help="Folder of profiles.yml.")] = None,
    target: Annotated[str | None, _dbt(help="The profile's target.")] = None,
    variables: Annotated[str | None, _dbt("--vars", help="The vars of the build, as YAML.")] = None,
) -> None:
    """Write the report from the marts that dbt has built in your warehouse."""
    from basketry.commands import report_command

    report_command(
        out,
        {
            "project-dir": project_dir,
            "profiles-dir": profiles_dir,
            "target": target,
            "vars": variables,
        },
    )
