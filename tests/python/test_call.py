"""`basketry.run`, called as a notebook calls it."""

import gc
import inspect
import json
import logging
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

import pandas as pd
import polars as pl
import psutil
import pyarrow.csv
import pytest

import basketry
from basketry import cli
from basketry.tables import TABLES

ROOT = Path(__file__).parents[2]
SAMPLE_SHOP = ROOT / "seeds" / "sample_shop.csv"
OPTIONS = {"level": "category", "period": "month", "min_support": 0.01}
FLAGS = ["--level", "category", "--period", "month", "--min-support", "0.01"]


def lines(*baskets):
    return pd.Series(baskets).explode().rename_axis("basket").reset_index(name="item")


def comparable(table):
    return table.drop(columns=["build_id", "built_at", "settings"], errors="ignore")


@pytest.fixture(scope="module")
def shop():
    return basketry.run(str(SAMPLE_SHOP), **OPTIONS)


@pytest.fixture(scope="module")
def command_output(tmp_path_factory):
    out = tmp_path_factory.mktemp("command")
    command = [Path(sys.executable).with_name("basketry"), "run", SAMPLE_SHOP, *FLAGS]
    subprocess.run([*command, "--parquet", "--out", out], check=True, capture_output=True)
    return out


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv, pyarrow.csv.read_csv])
def test_a_table_gives_what_the_command_gives(read, command_output, tmp_path):
    basketry.run(read(SAMPLE_SHOP), **OPTIONS).save(tmp_path, parquet=True)
    assert {p.name for p in tmp_path.iterdir()} == {p.name for p in command_output.iterdir()}
    for path in command_output.glob("*.parquet"):
        ours, theirs = (comparable(pd.read_parquet(p)) for p in (tmp_path / path.name, path))
        pd.testing.assert_frame_equal(ours, theirs, obj=path.name)


def test_pairs_are_counted_as_by_hand(shop):
    baskets = pd.read_csv(SAMPLE_SHOP).query("quantity > 0").groupby("basket_id").item_id.agg(set)
    counts = Counter(pair for basket in baskets for pair in combinations(sorted(basket), 2))
    found = shop.itemsets.query("level == 'item' and length == 2")
    assert dict(zip(found["items"].map(sorted).map(tuple), found.basket_count, strict=True)) == {
        pair: count for pair, count in counts.items() if 100 * count >= len(baskets)
    }


def test_every_table_is_a_data_frame_of_plain_values(shop):
    assert all(isinstance(getattr(shop, name), pd.DataFrame) for name in TABLES)
    assert shop.evaluation.empty
    assert type(shop.rules.antecedent[0]) is list
    assert shop.items.revenue.dtype == float


def test_every_flag_is_a_keyword():
    flags = set(inspect.signature(cli.run).parameters) - {"files", "out", "parquet", "memory"}
    assert flags == set(basketry.Options.__annotations__)
    with pytest.raises(TypeError, match=r"'min_suport'\. Did you mean min_support"):
        basketry.run(SAMPLE_SHOP, min_suport=0.1)
    with pytest.raises(TypeError, match=r"'out'\. Use the result's save"):
        basketry.run(SAMPLE_SHOP, out="results")


def test_a_cart_of_one_item_gets_that_items_list(shop):
    listed = shop.recommendations.query("item_id == 'Spaghetti'").recommended_item_id
    assert list(shop.recommend(["Spaghetti"]).item_id) == list(listed) != []


def test_carts_come_in_any_form(shop):
    carts = [["Spaghetti", "Pasta sauce"], ["Tortilla chips"], []]
    expected = shop.recommend(carts)
    assert Counter(expected.basket_id) == {0: 10, 1: 10, 2: 10}
    assert not set(expected.query("basket_id == 0").item_id) & set(carts[0])
    table = lines(*carts).set_axis(["basket_id", "item_id"], axis=1)
    for form in (dict(enumerate(carts)), table, pl.from_pandas(table), pyarrow.table(table)):
        pd.testing.assert_frame_equal(shop.recommend(form), expected)
    with pytest.raises(
        basketry.InputError, match=r"'basket_id', 'item_id'.* have 'basket', 'item'"
    ):
        shop.recommend(lines(*carts))


def test_numbers_are_ids_and_only_the_stock_is_offered():
    orders = lines(*[[1, 2, 3, 4]] * 5, [5, 6]).astype(int)
    result = basketry.run(orders, exclude_items=4, recommendable=pd.Series([2, 4, 5, None]))
    assert set(result.items.item_id) == {"1", "2", "3", "5", "6"}
    assert list(result.recommend([1]).item_id) == ["2", "5"]


def test_it_shows_its_headline_and_names_stay_text():
    result = basketry.run(lines(*[["<b>x</b>", "{{ 1 }}"]] * 3))
    assert "3 baskets, 2 items" in repr(result)
    assert "&lt;b&gt;x&lt;/b&gt;" in result._repr_html_()
    assert "<b>" not in result._repr_html_()


def test_it_leaves_the_caller_as_it_was(tmp_path, monkeypatch, capfd):
    def state():
        root = logging.getLogger()
        handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
        return dict(os.environ), Path.cwd(), root.level, root.handlers[:], handlers, gc.isenabled()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DBT_TARGET", "prod")
    before = state()
    assert len(basketry.run(lines(["a", "b"], ["a", "b"])).rules) == 2
    assert state() == before
    assert list(tmp_path.iterdir()) == []
    assert capfd.readouterr() == ("", "")


def test_two_threads_at_once_each_get_their_own_result():
    def mine(count):
        return basketry.run(lines(*[["a", "b"]] * count), top_n=count)

    with ThreadPoolExecutor() as pool:
        results = list(pool.map(mine, [2, 3]))
    assert [list(result.rules.basket_count) for result in results] == [[2, 2], [3, 3]]
    assert [json.loads(r.run_summary.settings[0])["basketry_top_n"] for r in results] == [2, 3]


def test_temporary_files_go_with_the_result(tmp_path):
    scratch = tmp_path / "Ben's [2026] {{ files }}"
    scratch.mkdir()
    items = basketry.run(lines(["a", "b"]), scratch=scratch).items
    assert list(items.item_id) == ["a", "b"]
    assert list(scratch.iterdir()) == []


def test_a_closed_result_says_so_and_keeps_what_was_taken(tmp_path):
    with basketry.run(pd.Series([["a", "b"], ["b"]])) as result:
        items = result.items
    assert result.items is items
    for use in (
        lambda: result.rules,
        lambda: result.recommend(["a"]),
        lambda: result.save(tmp_path),
    ):
        with pytest.raises(ValueError, match="This result is closed"):
            use()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"min_support": "5%"}, basketry.RunError, '--min-support is "5%", but must be'),
        ({"period": "month"}, basketry.RunError, "set --ordered-at"),
        ({"memory": "lots"}, basketry.RunError, '--memory is "lots"'),
        ({"item": "sku"}, basketry.InputError, "sku"),
        ({"recommendable": []}, basketry.InputError, "--recommendable has none of the"),
    ],
)
def test_errors_carry_the_commands_messages(options, error, message, tmp_path):
    with pytest.raises(error, match=re.escape(message)):
        basketry.run(lines(["a", "b"]), scratch=tmp_path, **options)
    assert list(tmp_path.iterdir()) == []


def test_a_run_follows_one_whose_process_has_died(shop):
    [worker] = [p for p in psutil.Process().children() if "basketry.worker" in p.cmdline()]
    worker.kill()
    worker.wait()
    assert len(basketry.run(lines(["a", "b"])).items) == 2


def test_the_documented_call_gives_mlxtends_rules():
    patterns = pytest.importorskip("mlxtend.frequent_patterns")
    orders = pd.read_csv(SAMPLE_SHOP)[["basket_id", "item_id"]]
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    names = {"basketry": basketry, "lines": orders}
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1], names)
    onehot = pd.crosstab(orders.basket_id, orders.item_id) > 0
    itemsets = patterns.fpgrowth(onehot, min_support=0.01, use_colnames=True)
    theirs = patterns.association_rules(itemsets, min_threshold=0.5 - 1e-12)
    ours = names["result"].rules
    sides = zip(ours.antecedent.map(frozenset), ours.consequent.map(frozenset), strict=True)
    assert set(sides) == set(zip(theirs.antecedents, theirs.consequents, strict=True)) != set()


def test_a_suggested_call_keeps_every_keyword():
    data = pd.DataFrame({"order": 1, "item": ["Tea", "Jam"] * 2, "store": [*"NNSS"]})
    with pytest.raises(basketry.InputError) as refusal:
        basketry.run(data, min_count=1, recommendable=data.item)
    keywords = "min_count=1, recommendable=recommendable, basket=['order', 'store']"
    assert str(refusal.value).endswith(f"basketry.run(data, {keywords})")
