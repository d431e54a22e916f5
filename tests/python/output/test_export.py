import csv
import json

import pyarrow.parquet as pq
import pytest
from output.sample_marts import AWKWARD_NAMES, GROCER, MARTS, build_marts

from basketry.export import file_names, write_tables


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("parquet", [False, True])
def test_every_mart_becomes_one_file(tmp_path, parquet):
    out = tmp_path / "Ben's [new] output"
    out.mkdir()
    written = write_tables(build_marts(tmp_path, GROCER), out, parquet)
    assert sorted(written) == sorted(out.iterdir())
    assert {path.name for path in written} == set(file_names(parquet, MARTS))


def test_the_whole_and_its_best_rules_come_first(tmp_path):
    scopes = {("#1 store", "item"): GROCER, ("(all)", "aisle"): GROCER}
    write_tables(build_marts(tmp_path, GROCER, scopes=scopes), tmp_path, parquet=False)
    rules = read_csv(tmp_path / "rules.csv")
    assert [(rule["segment"], rule["level"]) for rule in rules[::6]] == [
        ("(all)", "item"),
        ("(all)", "aisle"),
        ("#1 store", "item"),
    ]
    assert [rule["basket_count"] for rule in rules[:6]] == ["20", "20", "40", "40", "2", "2"]


def test_csv_is_utf8_with_a_byte_order_mark_and_keeps_names(tmp_path):
    names = [*AWKWARD_NAMES, 'say "hi"', "two\nlines", "C:\\new", "NULL"]
    write_tables(build_marts(tmp_path, [names] * 2), tmp_path, parquet=False)
    assert (tmp_path / "items.csv").read_bytes().startswith(b"\xef\xbb\xbfsegment,level,")
    assert [row["item_id"] for row in read_csv(tmp_path / "items.csv")] == sorted(names)
    itemsets = [json.loads(row["items"]) for row in read_csv(tmp_path / "itemsets.csv")]
    assert ["7", "a,b"] in itemsets
    assert ["C:\\new", 'say "hi"', "꽃"] in itemsets


def test_formulas_are_neutralised_and_numbers_stay_numbers(tmp_path):
    formulas = ["=1+1", "+1+1", "-1+1", "@SUM(A1)"]
    marts = build_marts(tmp_path, [[*formulas, "a=b-c"]] * 2, price=-1.5)
    write_tables(marts, tmp_path, parquet=False)
    items = read_csv(tmp_path / "items.csv")
    assert {row["item_name"] for row in items} == {"a=b-c", *(f"'{text}" for text in formulas)}
    assert {float(row["revenue"]) for row in items} == {-3}


def test_parquet_keeps_columns_types_and_text(tmp_path):
    marts = build_marts(tmp_path, [["=1+1", "b"]] * 2, price=2)
    write_tables(marts, tmp_path, parquet=True)
    rules = pq.read_table(tmp_path / "rules.parquet")
    assert rules.column_names == marts.connection.view("rules").columns
    assert sorted(rules["antecedent"].to_pylist()) == [["=1+1"], ["b"]]
    assert str(rules["consequent_revenue"].type) == "decimal128(38, 6)"


def test_an_empty_mart_keeps_its_header(tmp_path):
    write_tables(build_marts(tmp_path, []), tmp_path, parquet=False)
    [header] = (tmp_path / "rules.csv").read_text("utf-8-sig").splitlines()
    assert "confidence" in header.split(",")
    assert not (tmp_path / "rule_trends.csv").exists()
