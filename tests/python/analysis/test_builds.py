"""Whatever is selected, retried or resent, a mart is right for one build, or the run stops."""

import json
import random
import re

import pytest
from baskets import DIRECT, lines_of
from oracle import Scope
from scorer import Scorer

from benchmarks.warehouse import BuildError

BEFORE = [["beer", "chips"]] * 3 + [["milk", "tea"]] * 4
AFTER = [["apple", "pear"]] * 2 + [["beer", "chips"]] * 5 + [["milk", "tea"]] * 4
RULES = ("run", "--select", "+basketry__rules")


@pytest.fixture
def feed(source):
    """One source whose lines can be replaced, with no setting changing."""
    path = source([])
    return lambda baskets: source(lines_of(baskets)).replace(path)


def published_rules(warehouse):
    rows = warehouse.rows("select * from {}rules")
    return sorted((r["antecedent"], r["consequent"], r["basket_count"]) for r in rows)


def right_rules(baskets, **settings):
    rules = Scope(list(map(frozenset, baskets)), settings).rules()
    return sorted((sorted(left), [*right], r["basket_count"]) for (left, right), r in rules.items())


def mending_selection(refusal):
    return re.search(r"Rebuild with --select (\S+)", str(refusal.value))[1]


@pytest.mark.slow_on_spark
def test_a_source_that_changes_between_selections(warehouse, feed):
    warehouse.dbt("run", source=feed(BEFORE))
    source = feed(AFTER)
    warehouse.dbt("run", "--select", "+basketry__itemsets", source=source)
    with pytest.raises(BuildError, match="come from different builds") as refusal:
        warehouse.dbt("run", "--select", "basketry__rules", source=source)
    assert published_rules(warehouse) == right_rules(BEFORE)

    scorer = "int_basketry__catalog", "basketry__item_supports", "basketry__recommendations"
    with pytest.raises(BuildError, match="come from different builds"):
        warehouse.dbt("run", "--select", *scorer, source=source)
    assert warehouse.rows("select * from {}recommendations where item_id = 'apple'") == []

    warehouse.dbt("run", "--select", mending_selection(refusal), source=source)
    assert published_rules(warehouse) == right_rules(AFTER)


@pytest.mark.slow_on_spark
def test_settings_that_change_between_selections(warehouse, feed):
    baskets = ["ABCD"] * 3 + ["AX"] * 5 + ["X"] * 2
    source = feed(baskets)
    warehouse.dbt(*RULES, source=source, max_length=4)
    marts = "--select", "basketry__rules+", "basketry__itemsets"
    with pytest.raises(BuildError, match=r"built with other settings. Rebuild with --select \+"):
        warehouse.dbt("run", *marts, source=source, max_length=3, min_confidence=0.9)
    assert published_rules(warehouse) == right_rules(baskets, max_length=4)


@pytest.mark.slow_on_spark
def test_a_retry_with_other_settings(warehouse, feed):
    source = feed(["ABCDEF"] * 2 + ["XY"] * 8)
    with pytest.raises(BuildError, match="20 candidates of length 3"):
        warehouse.dbt(*RULES, source=source, max_candidates=19)
    with pytest.raises(BuildError, match=r"built with other settings\. Rebuild with --select"):
        warehouse.dbt("retry", source=source, min_count=5)


def test_a_retry_after_a_failure_in_the_loop(warehouse, feed, intercept):
    baskets, failures = ["ABCD"] * 3 + ["AX"] * 5, []

    def fail_after_the_first_pass(sql, send):
        result = send()
        if re.search(r"create table .*_part_3", sql) and not failures:
            failures.append(sql)
            raise ConnectionError("the connection was lost")
        return result

    intercept(fail_after_the_first_pass)
    settings = {"source": feed(baskets), "max_length": 0}
    with pytest.raises(BuildError, match="the connection was lost"):
        warehouse.dbt(*RULES, **settings)
    with pytest.raises(BuildError, match="Rebuild with --select"):
        warehouse.dbt("run", "--select", "int_basketry__scopes", **settings)
    warehouse.dbt("run", "--select", "int_basketry__itemset_counts", **settings)
    warehouse.dbt(*RULES, "--exclude", "+int_basketry__itemset_counts", **settings)
    assert published_rules(warehouse) == right_rules(baskets, max_length=0)


def test_each_statement_sent_twice(warehouse, feed, intercept):
    def send_twice(sql, send):
        # DuckDB is in the process and resends nothing; its adapter's own swap could not take it.
        is_adapters_swap = re.search("__dbt_|^(BEGIN|COMMIT)$", sql)
        return send() if is_adapters_swap else send() and send()

    intercept(send_twice)
    baskets, settings = ["ABC"] * 3 + ["XY"] * 2, {"max_itemsets": 5, "max_length": 0}
    warehouse.dbt(*RULES, source=feed(baskets), **settings)
    assert published_rules(warehouse) == right_rules(baskets, **settings)
    assert (["X"], ["Y"], 2) in published_rules(warehouse)


@pytest.mark.slow_on_spark
def test_a_dead_feed_an_empty_run_and_a_feature_turned_off(warehouse, feed):
    selection = "run", "--select", "+basketry__rules", "+basketry__evaluation"
    warehouse.dbt(*selection, source=feed(BEFORE), evaluate=True)
    with pytest.raises(BuildError, match="the source has no lines"):
        warehouse.dbt("run", source=feed([]), evaluate=True)
    assert published_rules(warehouse) == right_rules(BEFORE)
    assert len(warehouse.rows("select * from {}evaluation")) == 4

    source = feed(BEFORE)
    with pytest.raises(BuildError, match="built with other settings"):
        warehouse.dbt("run", "--select", "basketry__evaluation", source=source)
    warehouse.dbt("run", "--select", "+basketry__evaluation", source=source)
    assert warehouse.rows("select hit_rate from {}evaluation") == []

    warehouse.dbt("run", "--empty", source=source)
    assert warehouse.rows("select * from {}rules") == []
    with pytest.raises(BuildError, match="built with other settings"):
        warehouse.dbt("run", "--select", "basketry__rules", source=source)


@pytest.mark.slow_on_spark
def test_a_stock_list_that_matches_nothing(warehouse, feed, source):
    command = "run", "--select", "+basketry__recommendations"
    with pytest.raises(BuildError, match="basketry_recommendable holds no id of an item"):
        warehouse.dbt(*command, source=feed(BEFORE), recommendable=source([]))


def test_one_wide_basket_among_many(warehouse, feed):
    rng = random.Random(1)
    narrow = [rng.sample(range(400), 4) for _ in range(3000)]
    command = "run", "--select", "+basketry__recommendations"
    warehouse.dbt(*command, source=feed([*narrow, range(9000)]), max_length=2)
    # All its pairs would be 81 million rows.
    companions = warehouse.rows(f"select * from {warehouse.schema}.int_basketry__companions")
    assert len(companions) <= 400 * 50
    rows = warehouse.rows("select * from {}recommendations where score > 0 and rank = 1")
    assert len(rows) == 400
    for row in rows:
        pair = {int(row["item_id"]), int(row["recommended_item_id"])}
        assert row["basket_count"] == 1 + sum(map(pair.issubset, narrow))


def test_the_wrong_basket_column(warehouse, feed):
    with pytest.raises(BuildError, match=r"has 3,300 distinct items.*Check basketry_basket_id"):
        warehouse.dbt("run", source=feed([range(3300)] * 30))


MARTS = ["itemsets", "rules", "recommendations", "run_summary"]
MODELS = [
    *(f"basketry__{mart}" for mart in MARTS),
    *(
        f"int_basketry__{name}"
        for name in ["item_codes", "baskets", "bitmaps", "scopes", "links", "catalog"]
    ),
    "stg_basketry__lines",
]


def is_right(mart, rows, baskets, settings):
    baskets = list(map(frozenset, baskets))
    scope = Scope(baskets, settings)
    if mart == "itemsets":
        return {frozenset(r["items"]): r["basket_count"] for r in rows} == scope.itemsets
    if mart == "rules":
        found = sorted((r["antecedent"], r["consequent"], r["basket_count"]) for r in rows)
        return found == right_rules(baskets, **settings)
    if mart == "recommendations":
        scorer = Scorer(baskets, settings["min_count"])
        found = {(r["item_id"], r["recommended_item_id"]): r["score"] for r in rows}
        right = {(i, j): score for i in scorer.items for j, score in scorer.recommend([i])}
        return found == pytest.approx(right, abs=1e-7)
    stated = json.loads(rows[0]["settings"])
    is_stated = all(stated[f"basketry_{name}"] == value for name, value in settings.items())
    return is_stated and rows[0]["rule_count"] == len(scope.rules())


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3))])
@pytest.mark.slow_on_spark
def test_random_changes_and_selections(warehouse, feed, seed):
    rng, builds, outcomes = random.Random(seed), {}, set()

    def new_baskets():
        items = rng.sample("ABCDEFGH", 5)
        return [rng.sample(items, rng.randint(1, 4)) for _ in range(rng.randint(10, 20))]

    def new_settings():
        choices = {"min_count": [1, 2], "max_length": [2, 3, 0], "min_confidence": [0, 0.5]}
        return {**DIRECT, **{name: rng.choice(values) for name, values in choices.items()}}

    baskets, settings = new_baskets(), new_settings()
    selection = [f"+basketry__{mart}" for mart in MARTS]
    for _ in range(16 if warehouse.engine == "duckdb" else 9):
        outcome = warehouse.invoke(
            ["run", "--select", *selection], {"source": feed(baskets), **settings}
        )
        outcomes.add(outcome.success)
        for result in outcome.result:
            if result.status == "error" and result.message:
                assert "Rebuild with --select" in result.message
            if result.node.name == "stg_basketry__lines":
                query = f"select build_id from {warehouse.schema}.stg_basketry__lines limit 1"
                builds[warehouse.execute(query)[0]["build_id"]] = baskets, settings
        for mart in MARTS:
            rows = warehouse.rows(f"select * from {{}}{mart}")
            (build,) = {row["build_id"] for row in rows}
            assert is_right(mart, rows, *builds[build]), (mart, selection)

        baskets = new_baskets() if rng.random() < 0.5 else baskets
        settings = new_settings() if rng.random() < 0.2 else settings
        patterns = ["{}", "{}", "+{}", "1+{}", "{}+2"]
        selection = [rng.choice(patterns).format(name) for name in rng.sample(MODELS, 2)]
    assert outcomes == {True, False}
