from pathlib import Path

import pytest

from basketry.reading import InputError

FOLDER = Path(__file__).with_name("misread")
LISTS_BY_DAY = {"basket": ["hari"], "item": "belanjaan"}


@pytest.mark.parametrize(
    ("name", "options", "baskets", "items", "pair", "count"),
    [
        ("numeric_baskets.csv", {}, 8, 5, "11 + 52", 4),
        ("item_count_first.csv", {}, 7, 5, "kite + twine", 3),
        ("empty_id_column.csv", {}, 3, 3, "kite + twine", 2),
        ("sparse_sku.csv", {}, 4, 4, "kite + twine", 3),
        ("null_ids.csv", {}, 3, 2, "kite + twine", 2),
        ("two_spellings.csv", {}, 2, 2, "café + twine", 2),
        ("braced_lists.csv", {}, 5, 4, "kite + twine", 3),
        ("lists_by_day.csv", LISTS_BY_DAY, 3, 4, "benang + layangan", 3),
        ("space_separated.dat", {}, 6, 5, "101 + 205", 3),
        ("lists_and_totals.csv", {}, 5, 4, "benang + layangan", 3),
        ("other_language.csv", {}, 3, 3, "benang + layangan", 2),
        ("no_header_lines.csv", {}, 3, 4, "kite + twine", 2),
        ("backslash_quotes.csv", {}, 2, 2, '12" kite + twine', 2),
    ],
)
def test_right_answers(read, name, options, baskets, items, pair, count):
    result = read(FOLDER / name, **options)
    assert (len(result.baskets()), len(result.counts(1))) == (baskets, items)
    assert result.counts(2).most_common(1) == [(pair, count)]


def test_revenue_is_the_lines_and_not_the_orders_total(read):
    assert sum(read(FOLDER / "empty_id_column.csv").values("amount")) == 24


def test_lines_with_a_null_id_stay_to_be_reported(read):
    result = read(FOLDER / "null_ids.csv")
    assert result.column(result.settings["basket_id"][0]).count(None) == 2


def test_rounded_barcodes(read):
    with pytest.raises(InputError, match="'barcode' has ids that a spreadsheet has rounded"):
        read(FOLDER / "rounded_barcodes.csv")
    assert len(read(FOLDER / "rounded_barcodes.csv", item="name").counts(1)) == 3


def test_reused_receipts(suggested):
    [result] = suggested(FOLDER / "reused_receipts.csv", "seems to be reused")
    assert result.baskets() == [["kite", "twine"]] * 2 + [["chalk", "slate"]] * 2


@pytest.mark.parametrize(("name", "message"), [("weka.arff", "ARFF"), ("spmf_utility.txt", "SPMF")])
def test_other_programs_formats_are_named(read, name, message):
    with pytest.raises(InputError, match=message):
        read(FOLDER / name)
