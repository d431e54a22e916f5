"""What the features beyond itemsets cost."""

from benchmarks.workbench import Workbench, header, row

CARTS = """
    with carts as (
        select basket_id, item_id from {source}
        where basket_id in (select distinct basket_id from {source} order by 1 limit 100000)
    )
    select * from ({{{{ basketry.recommend('carts') }}}})
"""


def statistics(bench: Workbench) -> None:
    """An upper bound: the whole of deriving the rules is charged, as it also makes the flags."""
    names = bench.available("retail", "complete_journey")
    header("Data", "Default build, s", "Statistics, at most, s", "Added, at most")
    for name in names:
        total, models = bench.build(name)
        plain, full = (
            bench.drain(f"select * from basketry.int_basketry__rule_{view}")
            for view in ("lifts", "statistics")
        )
        cost = (
            full - plain + sum(models[f"int_basketry__rule_{m}"] for m in ("counts", "statistics"))
        )
        row(name, total, cost, f"{cost / (total - cost):.0%}")


def scoring(bench: Workbench) -> None:
    for name in bench.available("complete_journey"):
        if bench.last_build != (name, (), {}):
            bench.build(name)
        query = CARTS.format(source=bench.source(name))
        compiled = bench.warehouse.dbt("compile", "--inline", query)[0].node.compiled_code
        header("Data", "Carts", "Seconds")
        row(name, 100_000, bench.drain(compiled))


def segments(bench: Workbench) -> None:
    for name in bench.available("complete_journey"):
        total, models = bench.build(
            name,
            quantity="quantity",
            amount="sales_value",
            ordered_at="transaction_timestamp",
            period="month",
            segment_by="store_id",
            levels=["product_type", "product_category", "department"],
        )
        _report(bench, f"{name} by store and three levels", total, models)


def million_baskets(bench: Workbench) -> None:
    _report(bench, "synthetic 1M, default settings", *bench.build("synthetic 1M"))


def _report(bench: Workbench, label: str, total: float, models: dict[str, float]) -> None:
    (found,) = bench.warehouse.rows(
        "select count(*) as scopes, sum(rule_count) as rules from {}run_summary"
    )
    slowest = sorted(models, key=models.__getitem__, reverse=True)[:5]
    header("Full build", "Scopes", "Rules", "Seconds", "Slowest models, two at a time")
    row(
        label,
        *found.values(),
        total,
        ", ".join(f"{m.split('__')[1]} {models[m]:.0f}" for m in slowest),
    )
