"""Seeded random shops, with every setting in play, against the oracle run on each scope alone."""

from collections import Counter, defaultdict
from datetime import timedelta
from fractions import Fraction
from math import log
from types import SimpleNamespace

import pytest
from baskets import DIRECT, random_shop
from formulas import fisher
from oracle import Scope, bundles, items_of, most_frequent, shop_scopes
from pytest import approx

COLUMNS = {
    "basket_id": ["till", "receipt"],
    "item_id": "sku",
    "item_name": "name",
    "quantity": "quantity",
    "amount": "amount",
    "ordered_at": "sold_at",
    "segment_by": "store",
    "levels": "aisle",
    "period": "week",
    "alpha": 1,
}
RUNS = {
    "direct": {**DIRECT, "max_consequent_length": 0},
    "auto": {
        "customer_id": "card",
        "max_itemsets": 12,
        "max_length": 4,
        "min_confidence": 0.25,
        "min_lift": 1,
        "ignore_case": True,
        "max_basket_size": 5,
        "exclude_items": [" BEN & JERRY'S", "${env:HOME}", "C:\\new", "never sold"],
        "antecedent_contains": ["{{ 1 }}", "a,b", "007", "꽃", "50% off", "NULL", "a", "🎈", "b"],
    },
}


EVERYTHING = pytest.param("auto", marks=pytest.mark.always_on_spark)


@pytest.fixture(scope="module", params=["direct", EVERYTHING])
def run(request, warehouse, source):
    settings = RUNS[request.param]
    lines = random_shop(request.param)
    # With customers, this is every model and data test with every feature on.
    command = ["build", "--exclude-resource-type", "seed", "--exclude-resource-type", "unit_test"]
    if "customer_id" not in settings:
        command = ["run", "--exclude", "int_basketry__catalog+"]
    warehouse.dbt(*command, source=source(lines), evaluate=True, **COLUMNS, **settings)
    settings = {**COLUMNS, **settings}
    baskets = shop_scopes(lines, settings)
    scopes = {
        key: Scope(
            [items_of(basket) for basket in found.values()],
            settings,
            len(baskets["(all)", key[1]]),
            [basket[0].get(settings.get("customer_id")) for basket in found.values()],
        )
        for key, found in baskets.items()
    }
    fold = str.lower if settings.get("ignore_case") else str

    def table(name):
        rows = warehouse.rows(f"select * from {{}}{name}")
        return [{**row, "scope": (row["segment"], row["level"])} for row in rows]

    def holding(scope, items):
        return [basket for basket in baskets[scope].values() if items <= items_of(basket)]

    def revenue(scope, items, of):
        found = holding(scope, items)
        return sum(line["amount"] for b in found for line in b if of is None or line["item"] in of)

    def published(key):
        wanted = set(map(fold, settings.get("antecedent_contains", [])))
        rules = scopes[key].rules().items()
        return {s: rule for s, rule in rules if not wanted or key[1] != "item" or s[0] & wanted}

    def customers(key, items):
        return len(scopes[key].habits(items)) if "customer_id" in settings else None

    return SimpleNamespace(
        rules={key: published(key) for key in scopes},
        customers=customers,
        settings=settings,
        lines=lines,
        scopes=scopes,
        table=table,
        holding=holding,
        revenue=revenue,
        fold=fold,
        ids=lambda ids: frozenset(map(fold, ids)),
    )


def test_items(run):
    rows = run.table("items")
    assert Counter((r["scope"], run.ids([r["item_id"]]), r["basket_count"]) for r in rows) == {
        (key, s, n): 1
        for key, scope in run.scopes.items()
        for s, n in scope.counts.items()
        if len(s) == 1
    }
    for row in rows:
        item = run.ids([row["item_id"]])
        assert row["revenue"] == run.revenue(row["scope"], item, item)
        assert row["basket_revenue"] == run.revenue(row["scope"], item, None)
        assert row["customer_count"] == run.customers(row["scope"], item)
        if row["level"] == "item" and "max_basket_size" not in run.settings:
            own = [ln for b in run.holding(row["scope"], item) for ln in b if ln["item"] in item]
            assert row["item_name"] == (most_frequent(ln["name"] for ln in own) or row["item_id"])
            assert row["category"] == most_frequent(ln["aisle"] for ln in own)


def test_itemsets_and_their_flags(run):
    rows = run.table("itemsets")
    assert all(row["items"] == sorted(row["items"]) for row in rows)
    assert len({row["itemset_id"] for row in rows}) == len(rows)
    assert Counter(
        (r["scope"], run.ids(r["items"]), r["basket_count"], r["is_closed"], r["is_maximal"])
        for r in rows
    ) == {
        (key, itemset, count, *scope.flags(itemset)): 1
        for key, scope in run.scopes.items()
        for itemset, count in scope.itemsets.items()
    }


def test_pairs(run):
    rows = run.table("pairs")
    assert len(rows) == 2 * sum(len(s) == 2 for c in run.scopes.values() for s in c.itemsets)
    for row in rows:
        item, other = run.ids([row["item_id"]]), run.ids([row["other_item_id"]])
        scope, both = run.scopes[row["scope"]], item | other
        assert row["confidence"] == approx(scope.itemsets[both] / scope.counts[item])
        assert row["lift"] == approx(row["confidence"] * scope.total / scope.counts[other])
        assert row["item_revenue"] == run.revenue(row["scope"], both, item)
        assert row["other_item_revenue"] == run.revenue(row["scope"], both, other)
        assert row["basket_revenue"] == run.revenue(row["scope"], both, None)
        assert row["customer_count"] == run.customers(row["scope"], both)
        rule = scope.rule(item, other)
        for name in ("expected_count", "adjusted_lift", "adjusted_lift_lower", "is_significant"):
            assert row[name] == approx(rule[name]), name


def test_rules_with_their_flags_and_revenue(run):
    expected = {(key, *s): rule for key, rules in run.rules.items() for s, rule in rules.items()}
    rows = run.table("rules")
    found = {(r["scope"], run.ids(r["antecedent"]), run.ids(r["consequent"])): r for r in rows}
    assert len(rows) == len(expected) > 50
    assert {True, False} <= {row["is_significant"] for row in rows}
    categories = {(r["scope"], run.fold(r["item_id"])): r["category"] for r in run.table("items")}
    for (scope, left, right), rule in expected.items():
        row = found[scope, left, right]
        for name, value in rule.items():
            is_real = type(value) in (Fraction, float)
            assert row[name] == (approx(value, rel=1e-8) if is_real else value), name
        assert row["customer_count"] == run.customers(scope, left | right)
        revenue = run.revenue(scope, left | right, right)
        assert row["consequent_revenue"] == revenue
        excess = float(revenue) * (1 - 1 / rule["adjusted_lift"])
        assert float(row["excess_revenue"]) == approx(excess, abs=1e-5)
        sides = [{categories[scope, item] for item in side} for side in (left, right)]
        if None not in sides[0] | sides[1]:
            assert row["is_cross_category"] == sides[0].isdisjoint(sides[1])


def test_bundles(run):
    expected = {
        (key, itemset): strength
        for key, scope in run.scopes.items()
        for itemset, strength in bundles(scope.itemsets, run.rules[key]).items()
    }
    rows = {(row["scope"], run.ids(row["items"])): row for row in run.table("bundles")}
    assert {key: row["adjusted_lift_lower"] for key, row in rows.items()} == approx(expected)
    assert rows
    items = {row["item_key"]: row for row in run.table("items")}
    for (scope, itemset), row in rows.items():
        assert row["is_largest"] == (not any(s == scope and itemset < other for s, other in rows))
        assert row["revenue"] == run.revenue(scope, itemset, itemset)
        assert row["customer_count"] == run.customers(scope, itemset)
        members = [items[key] for key in row["item_keys"]]
        assert [(item["item_id"], item["item_name"]) for item in members] == list(
            zip(row["items"], row["item_names"], strict=True)
        )
        if None not in (categories := {item["category"] for item in members}):
            assert row["is_cross_category"] == (len(categories) > 1)


def test_segments_against_the_whole(run):
    rows = run.table("rules")
    in_segments = [row for row in rows if row["segment"] != "(all)"]
    segments = {row["segment"] for row in run.table("run_summary")} - {"(all)"}
    critical = 1 / (2 * len(segments) * len({row["rule_key"] for row in in_segments}))
    assert {row["whole_confidence"] for row in rows if row["segment"] == "(all)"} == {None}
    assert {row["differs_from_whole"] for row in in_segments} == {True, False}
    for row in in_segments:
        left = run.ids(row["antecedent"])
        both = left | run.ids(row["consequent"])
        own, whole = run.scopes[row["scope"]], run.scopes["(all)", row["level"]]
        n, a, whole_n, whole_a = (s.counts[items] for s in (own, whole) for items in (both, left))
        assert row["whole_confidence"] == (approx(whole_n / whole_a) if whole_a else None)
        if whole_n >= n and whole_a - whole_n >= a - n:
            is_higher = n * whole_a > whole_n * a
            events = (n, whole_n) if is_higher else (a - n, whole_a - whole_n)
            judged = [both] if is_higher else [both, left]
            share = min(s.independence(items) for s in (own, whole) for items in judged)
            p = fisher(events[0], a, events[1], whole_a)
            log_p = log(p.numerator) - log(p.denominator)
            assert row["differs_from_whole"] == (share * log_p <= log(critical))


def test_keys_join_the_tables(run):
    rules = {row["rule_id"]: row for row in run.table("rules")}
    items = {row["item_key"]: (row["scope"], row["item_id"]) for row in run.table("items")}
    assert Counter(
        (r["rule_id"], r["side"], items[r["item_key"]]) for r in run.table("rule_items")
    ) == {
        (key, side, (rule["scope"], item)): 1
        for key, rule in rules.items()
        for side in ("antecedent", "consequent")
        for item in rule[side]
    }
    keys = defaultdict(set)
    for rule in rules.values():
        sides = run.ids(rule["antecedent"]), run.ids(rule["consequent"])
        keys[rule["level"], sides].add(rule["rule_key"])
    assert len(set.union(*keys.values())) == sum(map(len, keys.values())) == len(keys)


def test_trends(run):
    def weeks(scope, items):
        times = [[ln["sold_at"] for ln in b if ln["sold_at"]] for b in run.holding(scope, items)]
        return Counter(min(t).date() - timedelta(days=min(t).weekday()) for t in times if t)

    expected = {}
    for rule in filter(lambda rule: rule["is_significant"], run.table("rules")):
        left, right = run.ids(rule["antecedent"]), run.ids(rule["consequent"])
        counts = [weeks(rule["scope"], items) for items in (left | right, left, right, set())]
        expected |= {(rule["rule_id"], week): [c[week] for c in counts] for week in counts[3]}
    names = ["basket_count", "antecedent_count", "consequent_count", "total_baskets"]
    rows = run.table("rule_trends")
    assert len(rows) == len(expected) > 0
    assert {(r["rule_id"], r["period_start"]): [r[n] for n in names] for r in rows} == expected
    # The data begins and ends within a week.
    every_week = [week for scope in run.scopes for week in weeks(scope, set())]
    ends = min(every_week), max(every_week)
    assert any(row["is_partial"] for row in rows)
    assert all(row["is_partial"] == (row["period_start"] in ends) for row in rows)


def test_summary_accounts_for_every_line(run):
    rows = {row["scope"]: row for row in run.table("run_summary")}
    for key, scope in run.scopes.items():
        row = rows[key]
        assert (row["total_baskets"], row["min_count"]) == (scope.total, scope.min_count)
        assert row["rule_count"] == len(run.rules[key])
        assert row["itemset_count"] == len(scope.itemsets)
        assert row["lines_used"] == sum(
            bool(ln["item"]) for b in run.holding(key, set()) for ln in b
        )
    whole = rows["(all)", "item"]
    assert whole["lines_read"] == len(run.lines)
    amounts = sum(value for name, value in whole.items() if name.startswith("amount_"))
    assert whole["revenue"] + amounts == sum(line["amount"] for line in run.lines)
    assert f"Left out: {whole['lines_returned']} lines with a quantity" in whole["note"]
    if "exclude_items" in run.settings:
        assert '"never sold" in basketry_exclude_items matches no item.' in whole["note"]
        assert "were cut to fit basketry_max_itemsets" in whole["note"]
        assert any("is below the threshold" in (row["note"] or "") for row in rows.values())
