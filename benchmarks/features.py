"""What the features beyond itemsets cost."""

from collections.abc import Mapping

from benchmarks.workbench import Workbench, header, row, seconds

FEATURES: dict[str, dict[str, object]] = {
    "defaults": {},
    "revenue": {"amount": "sales_value"},
    "monthly trends": {"ordered_at": "transaction_timestamp", "period": "month"},
    "evaluation": {"evaluate": True},
    "stores": {"segment_by": "store_id"},
    "three levels": {"levels": ["product_type", "product_category", "department"]},
}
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
        # On two threads a model's time would include waiting for the other's tasks.
        total, models = bench.build(name, "package:basketry", "--threads=1")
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
        bench.build(name, "+int_basketry__neighbours")
        query = CARTS.format(source=bench.source(name))
        compiled = bench.warehouse.dbt("compile", "--inline", query)[0].node.compiled_code
        header("Data", "Carts", "Seconds")
        row(name, 100_000, bench.drain(compiled))


def each_feature(bench: Workbench) -> None:
    for name in bench.available("complete_journey"):
        everything = {key: value for added in FEATURES.values() for key, value in added.items()}
        del everything["evaluate"]
        builds = {**FEATURES, "all but evaluation": everything}
        report_builds(
            bench,
            {label: (name, {"quantity": "quantity", **added}) for label, added in builds.items()},
        )


def report_builds(
    bench: Workbench, builds: Mapping[str, tuple[str, Mapping[str, object]]]
) -> dict[str, float]:
    """Build every model for each data set and settings, test them, and return the build times."""
    header("Full build", "Scopes", "Rules", "Run, s", "Test, s", "Slowest models, two at a time")
    totals = {}
    for label, (name, settings) in builds.items():
        totals[label], models = bench.build(name, **settings)
        tests = seconds(
            bench.warehouse.run,
            ["test", "--select", "test_type:data"],
            {"source": bench.source(name), **settings},
        )
        (found,) = bench.warehouse.rows(
            "select count(*) as scopes, sum(rule_count) as rules from {}run_summary"
        )
        slowest = sorted(models, key=models.__getitem__, reverse=True)[:4]
        profile = ", ".join(f"{model.split('__')[1]} {models[model]:.0f}" for model in slowest)
        row(label, *found.values(), totals[label], tests, profile)
    return totals
