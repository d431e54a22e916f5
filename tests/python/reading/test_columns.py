import pytest

from basketry.reading import InputError

RETAIL = """InvoiceNo;StockCode;Description;Quantity;InvoiceDate;Unit Price;Aisle;Weight;Household
1;007;Tea;2;31.01.2024 09:30;3,50;01;0,5;NULL
1;008;Jam;-1;31.01.2024 09:30;1.200,25;02;1,25;NULL
2;007;Tea;1;01.02.2024 09:30;3,50;01;0,5;h1
2;008;Jam;1;01.02.2024 09:31;4;02;2;h1
"""


def test_usual_names(read):
    result = read(RETAIL)
    assert result.baskets() == [["007", "008"]] * 2
    assert result.values("item_name") == ["Tea", "Jam"] * 2
    assert result.values("quantity") == [2, -1, 1, 1]
    assert result.values("amount") == [7, -1200.25, 3.5, 4]
    assert result.values("customer_id") == [None, None, "h1", "h1"]
    assert result.times()[0] == "2024-01-31 09:30"
    assert "Amount: Quantity * Unit Price (--amount)" in result.said
    assert result.loaded.baskets == [["Jam", "Tea"]] * 2


@pytest.mark.parametrize("prices", [("$2.50", "$5.00", "$7.50"), ("$2.50",) * 3])
def test_a_price_for_one_or_for_the_whole_quantity(read, prices):
    rows = [f"{n},{item},{n},{prices[n - 1]}\n" for n in (1, 2, 3) for item in ("tea", "jam")]
    result = read("order_id,item_name,quantity,item_price\n" + "".join(rows))
    assert result.values("amount") == [2.5, 2.5, 5, 5, 7.5, 7.5]


@pytest.mark.engine("spark")
@pytest.mark.parametrize(
    "expression",
    [
        "concat(pmod(n, 3), pmod(n, -3), pmod(-n, 3), pmod(-n, -3))",
        "concat(isnull(n), isnotnull(n), btrim(' a '), btrim('xax', 'x'))",
        "concat(date(trunc(sold, 'MM')), date(date_trunc('yyyy', sold)))",
        "concat(dayname(sold), monthname(sold), dayname('2024-09-04'), monthname('2024-09-04'))",
        "hour(from_utc_timestamp(sold, 'Asia/Seoul'))",
        "hour(to_utc_timestamp(sold, 'Asia/Seoul'))",
    ],
)
def test_an_expression_means_what_it_does_in_spark(read, spark_session, expression):
    line = "select -7 as n, timestamp '2024-03-15 10:20:30' as sold"
    [expected] = spark_session.execute(f"select string({expression}) as value from ({line})")
    content = "order,item,n,sold\n1,a,-7,2024-03-15 10:20:30\n1,b,-7,2024-03-15 10:20:30\n"
    assert read(content, segment_by=expression).values("segment_by")[0] == expected["value"]


def test_guesses_can_be_turned_off(read):
    result = read(RETAIL, quantity="none", item_name="none", ordered_at="NONE", customer="none")
    assert set(result.settings) == {"basket_id", "item_id"}


@pytest.mark.parametrize(
    ("where", "lines"),
    [
        ("invoicedate >= '2024-02-01'", 2),
        ("InvoiceNo > 1", 2),
        ("InvoiceNo = '1'", 2),
        ("split_part(StockCode, '7', 1) = '00' or InvoiceNo = 1", 3),
        ("aisle * 2 = 2 and aisle < 2 or Quantity like '-%'", 3),
        ("InvoiceNo like '1%' and aisle in ('01', '02')", 2),
        ("month(InvoiceDate) = 2 or weight > 1", 3),
        ("left(InvoiceDate, 7) = '2024-01'", 2),
        ("weekday(InvoiceDate) = 3 and day(InvoiceDate) = 1", 2),
        ("cast(`Unit Price` as int) = 3 and int(weight + 1) = 1 or int(Aisle) + Quantity = 1", 3),
        ("concat(Quantity, '') = '1'", 2),
        ('Description != "{{ x }}" and Household = "h1"', 2),
        ("`unit price` * quantity between 0 and 10", 3),
        ("to_date(InvoiceDate, 'dd.MM.yyyy HH:mm') = date '2024-01-31'", 2),
    ],
)
def test_where_is_spark_sql_over_typed_columns(read, where, lines):
    result = read(RETAIL, where=where)
    assert len(result.values("item_id")) == lines
    assert "{{" not in str(result.settings)


def test_expressions_for_columns(read):
    result = read(RETAIL, amount="weight * `unit price`", item="concat(aisle, '-', StockCode)")
    assert result.values("amount") == [1.75, 1500.3125, 1.75, 8]
    assert result.baskets()[0] == ["01-007", "02-008"]


@pytest.mark.parametrize(
    ("count", "part"), [(1, "a"), (2, "a-b"), (9, "a-b-c"), (-2, "b-c"), (-9, "a-b-c"), (0, None)]
)
def test_substring_index(read, count, part):
    result = read("order,sku\n1,a-b-c\n1,d\n", segment_by=f"substring_index(sku, '-', {count})")
    assert result.values("segment_by")[0] == part


def test_segments_and_levels(read):
    result = read(RETAIL, segment_by="AISLE", levels=["aisle", "left(Aisle, 1)"])
    assert (result.loaded.segment_name, result.values("segment_by")) == ("Aisle", ["01", "02"] * 2)
    levels = {level["name"]: result.column(level["column"]) for level in result.settings["levels"]}
    assert levels == {"Aisle": ["01", "02"] * 2, "level_2": ["0"] * 4}


@pytest.mark.parametrize(
    "name", ["{{ x }}", "{% x", "{# x", "${x}", "a`b", 'a"b', "a.b", "it's", "c0", "row", "a\nb"]
)
def test_awkward_headers(read, name):
    quoted = name.replace('"', '""')
    result = read(f'order,"{quoted}"\n1,Tea\n1,Jam\n', item=name, levels=[name])
    assert result.baskets() == [["Tea", "Jam"]]
    assert "{" not in result.settings["levels"][0]["name"]


def test_names_that_differ_only_in_case(read):
    content = "order,item,Note,NOTE,\n1,Tea,a,b,c\n1,Jam,a,b,c\n"
    result = read(content, segment_by="note_2", customer="column_5")
    assert (result.values("segment_by"), result.values("customer_id")) == (["b"] * 2, ["c"] * 2)


def test_a_basket_total_is_not_a_line_amount(read):
    result = read("order,item,total\n1,a,5\n1,b,5\n2,a,7\n2,c,7\n")
    assert "amount" not in result.settings
    assert "whole basket's total" in result.said


@pytest.mark.parametrize(
    "content",
    [
        "票,品\nA1,茶\nA1,米\nA2,茶\n",
        "品,票\n茶,A1\n米,A1\n茶,A2\n",
        "päivä,kuitti,rivi,tuote,ryhmä,kpl,hinta\n"
        "2024-03-01,5,1,茶,x,1,2.5\n2024-03-01,5,2,米,x,1,3.5\n2024-03-01,6,1,茶,x,1,2.5\n",
        "member,date,item\n1,2024-03-01,茶\n1,2024-03-02,茶\n1,2024-03-01,米\n",
        "id,item\n1,茶\n1,米\n2,茶\n",
    ],
)
def test_values_decide_where_names_do_not(read, content):
    assert read(content).baskets() == [["茶", "米"], ["茶"]]


def test_codes_that_stop_far_down_give_way_to_names(suggested):
    content = "order,sku,item name\n" + "1,K,Kite\n1,T,Twine\n" * 1500 + "2,,Kite\n2,,Spool\n" * 100
    [by_name] = suggested(content, "'sku' is empty on 200 lines")
    assert set(by_name.baskets()[1]) == {"Kite", "Spool"}


def test_rounded_ids_come_with_a_command(suggested):
    content = "order,ean,description\n1,4.1E+12,Kite\n1,4.1E+12,Twine\n"
    [by_name] = suggested(content, "rounded")
    assert by_name.baskets() == [["Kite", "Twine"]]


def test_each_likely_reading_gets_a_command(suggested):
    content = "order_id,invoice_id,item\n1,7,a\n1,7,b\n1,8,a\n2,8,c\n"
    by_order, by_invoice = suggested(content, "Cannot tell(.|\n)*2: '1', '7', 'a'")
    assert by_order.baskets() == [["a", "b", "a"], ["c"]]
    assert by_invoice.baskets() == [["a", "b"], ["a", "c"]]


@pytest.mark.parametrize("day", ["02", "14"])
def test_receipts_that_restart_each_day(suggested, day):
    lines = ["1,01/01/2024 09:00,a", "1,01/01/2024 09:01,b", f"1,{day}/01/2024 09:00,c"]
    by_day, _ = suggested("\n".join(["receipt,date,item", *lines]), "reused")
    assert by_day.baskets() == [["a", "b"], ["c"]]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (RETAIL, {"item": "prodcut"}, "'prodcut' is not a column.*'InvoiceNo', 'StockCode'"),
        (RETAIL, {"amount": "Price (EUR)"}, "is not a column"),
        (RETAIL, {"where": "Quantity >"}, "is not a column, or Spark SQL"),
        (RETAIL, {"item": "find_in_set(Aisle, '01')"}, "find_in_set does not exist"),
        (RETAIL, {"segment_by": "hash(Aisle) % 2"}, "DuckDB's hash gives other values"),
        (RETAIL, {"item": "soundex(Description)"}, "SOUNDEX is not supported"),
        (RETAIL.replace("31.01", "32.01"), {"where": "InvoiceDate > '2024'"}, "not a date"),
        (RETAIL, {"where": "Quantity > 99"}, "No line meets --where"),
        (RETAIL.replace("0,5", "heavy"), {"amount": "weight * 2"}, "'Weight' has 'heavy' in row 2"),
        ("order,item\n1,a\n2,b\n3,a\n", {}, "no basket has two items"),
        ("order,item\n1,a\n1,b\n,a\n,b\n,c\n", {"basket": ["order"]}, "3 of 5 lines have no"),
        ("order,item\n1.2E+12,a\n1.2E+12,b\n1.3E+12,a\n", {}, "rounded, such as '1.2E.12'"),
        ("order,ean\n1,4.00638E+12\n1,5.01E+12\n", {}, "spreadsheet has rounded"),
    ],
)
def test_nonsense_is_refused(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


def test_scattered_words_come_with_a_command_for_each_way_round(suggested):
    content = "bunho,irum,sangpum\n1,Ann,tea\n2,Bo,jam\n3,Ann,pie\n4,Bo,tea\n5,Ann,jam\n"
    by_name, by_product = suggested(content, "Cannot tell the basket and the item")
    assert by_name.baskets() == [["tea", "pie", "jam"], ["jam", "tea"]]
    assert by_product.baskets() == [["Ann", "Bo"], ["Bo", "Ann"], ["Ann"]]


def test_the_baskets_that_are_shown_have_their_late_lines(read):
    lines = "".join(f"{number},milk\n{number},tea\n" for number in range(1, 3000))
    shown = read(f"order,item\n{lines}2,jam").loaded.baskets
    assert shown == [["milk", "tea"], ["jam", "milk", "tea"], ["milk", "tea"]]


@pytest.mark.parametrize("typed", ["Île de Ré", "I\u0302le de\xa0Re\u0301"])
@pytest.mark.parametrize(
    "where", ["area = '{}'", "lower(area) in (lower('{}'))", "startswith(area, '{}')"]
)
def test_an_expression_takes_every_spelling_for_one(read, where, typed):
    areas = ["Île de Ré", "I\u0302le de Re\u0301", "Île\xa0de\xa0Ré", "Nord"]
    rows = "".join(f"{n},Tea,{area}\n{n},Jam,{area}\n" for n, area in enumerate(areas))
    result = read("order,item,area\n" + rows, where=where.format(typed), segment_by="trim(area)")
    assert result.values("segment_by") == ["Île de Ré"] * 6


@pytest.mark.parametrize("day", ["2024-01-31", "'31/01/2024'"])
def test_a_date_that_is_miswritten_in_a_filter_is_named(read, day):
    with pytest.raises(InputError, match=r"--where .date >= .* Write a date in quotes"):
        read("order,item,date\n1,Tea,31/01/2024\n1,Jam,31/01/2024\n", where=f"date >= {day}")
