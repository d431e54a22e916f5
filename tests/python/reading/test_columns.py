import pytest

from basketry.reading import InputError

RETAIL = """InvoiceNo;StockCode;Description;Quantity;InvoiceDate;Unit Price;Aisle;Weight
1;007;Tea;2;31.01.2024 09:30;3,50;01;0,5
1;008;Jam;-1;01.02.2024 09:30;1.200,25;02;1,25
"""


def test_usual_names(read):
    result = read(RETAIL)
    assert result.settings == {
        "basket_id": ["`InvoiceNo`"],
        "item_id": "`StockCode`",
        "item_name": "`Description`",
        "quantity": "`Quantity`",
        "amount": "`Quantity` * `Unit Price`",
        "ordered_at": "`InvoiceDate`",
    }
    assert result.table["Unit Price"].to_pylist() == [3.5, 1200.25]
    assert "Amount: `Quantity` * `Unit Price` (--amount)" in result.said


def test_guesses_can_be_turned_off(read):
    result = read(RETAIL, quantity="none", item_name="none", ordered_at="NONE")
    assert set(result.settings) == {"basket_id", "item_id"}


def test_expressions_see_numbers_and_dates(read):
    where = "invoicedate >= '2024-02-01' and aisle != '01' and InvoiceNo > 0"
    result = read(RETAIL, amount="weight * `unit price`", where=where, ordered_at="none")
    assert (result.settings["amount"], result.settings["where"]) == ("weight * `unit price`", where)
    line = result.table.to_pylist()[1]
    assert (line["Weight"], line["Unit Price"], line["InvoiceDate"].month) == (1.25, 1200.25, 2)
    assert (line["Aisle"], line["InvoiceNo"]) == ("02", "1")


def test_arithmetic_on_text_is_refused(read):
    with pytest.raises(InputError, match="'Weight' has 'heavy' in row 2"):
        read(RETAIL.replace("0,5", "heavy"), amount="weight * quantity")


def test_segments_and_levels(read):
    settings = read(RETAIL, segment_by="AISLE", levels=["aisle", "left(Aisle, 1)"]).settings
    assert settings["segment_by"] == "`Aisle`"
    assert settings["levels"] == [
        {"name": "Aisle", "column": "`Aisle`"},
        {"name": "level_2", "column": "left(Aisle, 1)"},
    ]


@pytest.mark.parametrize(
    "name", ["{{ x }}", "{% x", "{# x", "${x}", "a`b", 'a"b', "a.b", "it's", "c0", "row", "a\nb"]
)
def test_awkward_headers(read, name):
    quoted = name.replace('"', '""')
    result = read(f'order,"{quoted}"\n1,Tea\n', item=name, levels=[name])
    assert result.baskets() == [["Tea"]]
    assert not any(mark in repr(result.settings["item_id"]) for mark in ("{{", "{%", "{#", "${"))
    assert "{" not in result.settings["levels"][0]["name"]


def test_names_that_differ_only_in_case(read):
    result = read("order,item,Note,NOTE,\n1,Tea,a,b,c\n")
    assert result.table.column_names == ["order", "item", "Note", "NOTE_2", "column_5"]


def test_a_basket_total_is_not_a_line_amount(read):
    result = read("order,item,total\n1,a,5\n1,b,5\n2,a,7\n2,c,7\n")
    assert "amount" not in result.settings
    assert "whole basket's total" in result.said


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("V1,V2\n1,a\n1,b\n", {}, "'V1', 'V2'.\nPass --basket COLUMN --item COLUMN"),
        ("order_id,invoice_id,item\n1,1,a\n1,2,b\n", {}, "could be the basket"),
        ("order,item\n1,a\n", {"item": "prodcut"}, "'prodcut' is not a column.*'order', 'item'"),
        ("order,item\n1,a\n", {"amount": "Price (EUR)"}, "is not a column"),
    ],
)
def test_refusals_list_the_columns(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)
