import csv
import json
import unicodedata

import duckdb
import pyarrow as pa
import pytest

from basketry.spreadsheet import cell

FORMULAS = [
    *("=1+2", "+1", "-1", "@SUM(A1)", " =1+2", "\t=1+2", "\r=1+2", "\uff1d1+2", "\uff20A1"),
    *("tea;=1+2;", "tea; =1+2", 'tea;"=1+2"', "tea\t=1+2", "tea\n=1+2", "a;=1;+2;\uff0d3"),
]
PLAIN = ["tea", "a - b", "salt; pepper", "milk => bread", "x=1", "it's", "꽃", "a,=b"]


def exported(tmp_path, values):
    rows = duckdb.connect().from_arrow(pa.table({"id": range(len(values)), 'a "b"': values}))
    path = tmp_path / "out.csv"
    rows.select(f"id, {cell(rows.columns[1], rows.types[1].id)}").write_csv(str(path), header=False)
    return path


def cells(path, delimiter=","):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("values", [FORMULAS, [[text, text] for text in FORMULAS]])
def test_no_cell_is_a_formula_in_any_locale(tmp_path, values, delimiter):
    found = [text for row in cells(exported(tmp_path, values), delimiter) for text in row]
    starts = {unicodedata.normalize("NFKC", text).lstrip(' "')[:1] for text in found}
    assert len(found) >= len(values)
    assert starts.isdisjoint("=+-@")


def test_other_text_is_unchanged(tmp_path):
    assert [row[1] for row in cells(exported(tmp_path, PLAIN))] == PLAIN


def test_lists_read_back_whole(tmp_path):
    assert json.loads(cells(exported(tmp_path, [FORMULAS + PLAIN]))[0][1]) == FORMULAS + PLAIN


def test_negative_numbers_stay_numbers(tmp_path):
    assert cells(exported(tmp_path, [-1.5])) == [["0", "-1.5"]]
