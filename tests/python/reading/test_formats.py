import csv
import gzip
import io
import zipfile
from datetime import date, datetime

import openpyxl
import pytest

from basketry.reading import InputError

CLEAN = "order,item,qty\n1,Crème brûlée,2\n1,Tea,1\n2,Tea,3\n"
BASKETS = [["Crème brûlée", "Tea"], ["Tea"]]


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return content.getvalue()


FORMS = {
    "gzip": gzip.compress(CLEAN.encode()),
    "zip": zipped(orders=CLEAN.encode("utf-16")),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "clean": CLEAN,
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    **{repr(mark): CLEAN.replace(",", mark) for mark in (";", "\t", "|", ", ")},
    **{repr(end): CLEAN.replace("\n", end) for end in ("\r\n", "\r", ",\n", "\n\n", "\n,,\n")},
    "title": "Sales, March\nDate,1 April\n\n" + CLEAN,
    "captions": "Order date,1 April,Customer,Bob\n" + CLEAN,
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "two exports joined": CLEAN.replace("2,Tea", "order,item,qty\n2,Tea"),
    "units and totals": CLEAN.replace("qty\n", "qty\n,,pieces\n") + "Total,,6\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_saving_gives_the_same_lines(read, form):
    result = read(FORMS[form])
    assert result.baskets() == BASKETS
    assert [n for n in result.values("quantity") if n] == [2, 1, 3]


def test_what_is_skipped_is_said(read):
    said = read("March sales\n" + CLEAN + "\n\norder,item,qty\n").said
    assert "Skipped above the table: 'March sales'" in said
    assert "Skipped empty rows: 2" in said
    assert "Skipped repeats of the header: 1" in said


@pytest.mark.parametrize("item", ["Crème brûlée", "Pâté"])
def test_one_french_word(read, item):
    content = f"Order ID;Product;Qty\n1;{item};1\n1;Jam;2\n"
    assert read(content.encode("cp1252")).baskets() == [[item, "Jam"]]


@pytest.mark.parametrize(
    ("encoding", "items"),
    [
        ("cp1250", "Mąka pszenna,Ser żółty,Masło,Ogórki"),
        ("cp1250", "Kuřecí prsa,Těstoviny,Mléko,Čaj černý"),
        ("cp1251", "Молоко,Хлеб,Колбаса,Яблоки"),
        ("cp1252", "Käse,Brötchen,Müsli,Hähnchen"),
        ("cp1252", "Mjölk,Bröd,Grädde,Blåbär"),
        ("cp1252", "Crème fraîche,Café moulu,Thé vert,Légumes"),
    ],
)
def test_names_in_a_tills_capitals(read, encoding, items):
    names = items.upper().split(",")
    lines = (f'NA,"PA {n}/S01/2019","{name}"\n' for n in range(300) for name in names)
    assert read(("date,receipt,item\n" + "".join(lines)).encode(encoding)).baskets()[0] == names


@pytest.mark.parametrize(
    ("encoding", "items"),
    [
        *(("cp1252", [item, "Jam"]) for item in ("Gift £5", "Gift (£)", "Tile 1 m²", "¥500")),
        ("gb18030", ["牛奶", "面包", "苹果", "雀巢®咖啡"]),
        ("cp932", ["牛乳", "パン", "①弁当"]),
    ],
)
def test_signs_do_not_change_the_encoding(read, encoding, items):
    content = "order;item\n" + "".join(f"1;{item}\n" for item in items)
    assert read(content.encode(encoding)).baskets() == [items]


def test_telling_words_below_many_that_tell_nothing(read):
    content = "order;item\n" + "1;Gift 5 €\n1;Jam\n" * 70_000 + "2;Masło\n2;Żółty ser\n"
    assert read(content.encode("cp1250")).baskets()[-1] == ["Masło", "Żółty ser"]


def test_short_korean_file(read):
    result = read("주문,상품\n1,꽃\n1,카드\n2,음료수\n".encode("cp949"))
    assert result.baskets() == [["꽃", "카드"], ["음료수"]]
    assert "Encoding: cp949" in result.said


@pytest.mark.parametrize(
    ("encoding", "item"),
    [("utf-8", "Crème brûlée"), ("cp1252", "Crème brûlée"), ("cp1251", "молоко пастеризованное")],
)
def test_first_accent_far_down(read, encoding, item):
    content = "order,item\n" + "1,whole milk\n1,other vegetables\n" * 25_000 + f"2,{item}\n"
    assert read(content.encode(encoding)).baskets()[-1] == [item]


def test_a_very_long_cell(read):
    content = f'order,item,note\n1,Tea,"{"word " * 500_000}"\n1,Jam,\n'
    assert read(content).baskets() == [["Tea", "Jam"]]


def test_a_bad_row_far_down_is_named(read):
    with pytest.raises(InputError, match=r"Line: 5003.*Columns: 2 Found: 3"):
        read("order,item\n" + "1,Tea\n1,Jam\n" * 2500 + "\n2,Tea, green\n")


@pytest.mark.parametrize("row", ['2,"Tea', '"2,Tea'])
@pytest.mark.parametrize("rows_after", [0, 1, 7_000_000])
def test_an_unclosed_quote_far_down_is_named(read, row, rows_after):
    with pytest.raises(InputError, match="Row 5,002 has a quotation mark"):
        read("order,item\n" + "1,Tea\n1,Jam\n" * 2500 + row + "\n3,Jam" * rows_after)


@pytest.mark.parametrize("rows_above", [0, 2500])
@pytest.mark.parametrize(
    "rows",
    [
        '20,"Tea,\n20,Jam,\n21,Pie 9",\n',
        '20,"Tea,\n21,Pie 9" ,\n',
        '20,Tea,"gift\n20,Jam\n\n21,Pie,9"\n',
    ],
)
def test_an_inch_mark_does_not_close_a_stray_quote(read, rows, rows_above):
    with pytest.raises(InputError, match=f"Row {2 * rows_above + 2:,} has a quotation mark"):
        read("order,item,note\n" + "1,Tea,\n1,Jam,\n" * rows_above + rows + "22,Tea,\n22,Jam,\n")


def test_an_inch_mark_does_not_close_a_stray_quote_among_baskets(read):
    with pytest.raises(InputError, match="Row 3 has a quotation mark"):
        read('Tea,Jam\nJam,Pie,Tea\nPie,"Tea\nTea,Pie\nJam,Tart 9"\n', layout="baskets")


def test_lines_in_a_cell_that_are_no_rows(read):
    notes = ["Flat 2\n12, High St, Leeds", "Ring twice,\nthen wait, and leave it, please\n\n1002"]
    content = 'order,item,note\n1001,Tea,"{}"\n1001,Jam,"{}"\n1002,Jam,\n'.format(*notes)
    assert read(content).baskets() == [["Tea", "Jam"], ["Jam"]]


def test_line_breaks_in_cells_beside_short_rows(read):
    result = read("order,item,note\n" + "1,Tea,\n1,Jam\n" * 2500 + '2,Tea,"a\nb"\n2,Pie\n')
    assert result.baskets()[1:] == [["Tea", "Pie"]]


@pytest.mark.parametrize("rows_above", [0, 2500])
@pytest.mark.parametrize("other", ["Pie", 'Pie 9"'])
def test_spaces_after_a_closing_quote(read, rows_above, other):
    last = f'"2" ,"Tea, green"  \n2,"Jam " \n2,{other}\n'
    result = read("order,item\n" + "1,Tea\n1,Jam\n" * rows_above + last)
    assert result.baskets()[-1] == ["Tea, green", "Jam", other]


@pytest.mark.parametrize("item", ["Tea,", 'Tea 9"', 'Tea\nsay "," ,ok', "Tea\n,"])
def test_spaces_after_any_quoted_cell(read, item):
    cell = item.replace('"', '""')
    result = read(f'order,item,qty\n1,"{cell}" ,1\n1,Jam,1\n2,"Jam\njar" ,1\n2,"{cell} " ,1\n')
    assert result.baskets() == [[item, "Jam"], ["Jam\njar", item]]


@pytest.mark.parametrize("end", ["\t", "\n", "\r\n", "\xa0", "\u3000"])
def test_white_space_at_an_end_of_a_cell(read, end):
    rows = f'"1{end}","Tea{end}","2{end}","UK{end}"\n1,"{end}Jam",1,UK\n2,Tea,3,UK\n2,Jam,1,UK\n'
    result = read("order,item,qty,land\n" + rows, where="land = 'UK'", encoding="utf-8")
    assert result.baskets() == [["Tea", "Jam"]] * 2
    assert result.values("quantity") == [2, 1, 3, 1]


def test_spaces_after_a_closing_quote_in_a_basket(read):
    result = read('"Tea, green" ,Jam\nJam,"9"" , round" ,Pie\nPie,Jam\n', layout="baskets")
    assert result.baskets()[:2] == [["Tea, green", "Jam"], ["Jam", '9" , round', "Pie"]]


def test_several_files(read, tmp_path):
    def files(*contents):
        paths = [tmp_path / f"{number}.csv" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_text(content)
        return paths

    first = "order,item\n1,a\n1,b\n"
    assert read(files(first, "Item;ORDER\nc;2\n")).baskets() == [["a", "b"], ["c"]]
    assert len(read(files("a,b\nb,a,c\n", "c,a\na,c\n")).baskets()) == 4
    with pytest.raises(InputError, match="--basket order --basket file"):
        read(files(first, "order,item\n1,a\n1,c\n"))
    with pytest.raises(InputError, match=r"0\.csv is named twice"):
        read([*files(first), tmp_path / ".." / tmp_path.name / "0.csv"])
    with pytest.raises(InputError, match="has the columns 'qty'"):
        read(files(first, "order,item,qty\n2,c,1\n"))


def test_ids_stay_as_written(read):
    ids = ["007", "7", "7.0", "9007199254740993", "None", "NULL", "NA", "a,b", "a|b", "C:\\new"]
    ids += ["Ben & Jerry's", "{{ 1 }}", "=1+1", '12" pizza', "꽃", "🍰", "two\nlines", None]
    content = io.StringIO()
    csv.writer(content).writerows([("order", "item"), *(("01", item) for item in ids)])
    result = read(content.getvalue())
    assert result.values("item_id") == ids
    assert set(result.column(result.settings["basket_id"][0])) == {"01"}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "no rows"),
        ("order,item\n", {}, "no rows below"),
        ('order,item\n1,"Tea\n2,Milk\n', {}, "Row 2 has a quotation mark"),
        ("order,item\n1,Tea\n1,Jam\n2,Tea, green\n", {}, "Line: 4.*Columns: 2 Found: 3"),
        (CLEAN.encode("cp1252"), {"encoding": "utf-8"}, "--encoding"),
        (CLEAN, {"encoding": "klingon"}, "--encoding"),
        (CLEAN, {"delimiter": "ab"}, "--delimiter"),
        (CLEAN, {"layout": "wide"}, "lines, baskets, onehot"),
        (CLEAN, {"header_row": 9}, "--header-row"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], {}, "ended before"),
        (zipped(a=CLEAN, b=CLEAN), {}, "holds 'a', 'b'"),
        (b"PK\x03\x04 cut short", {}, "not a zip"),
        (b"\xd0\xcf\x11\xe0 cut short", {}, "Cannot open"),
        (b"PAR1 cut short", {}, "Parquet"),
    ],
)
def test_refusals_name_the_cause(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


def test_missing_file(read, tmp_path):
    with pytest.raises(InputError, match="Cannot open"):
        read(tmp_path / "absent.csv")


def test_excel(read, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Prepared for the board"])
    sheet = workbook.create_sheet("Sales")
    sheet.append(["March"])
    sheet.append(["Invoice No", "SKU", "Amount", "Date"])
    sheet.append([1001, "007", 1.234, datetime(2024, 2, 1, 9, 30)])
    sheet.append([None, 4006381333931, 2, date(2024, 2, 1)])
    sheet.append([1002, 7, 2, date(2024, 2, 2)])
    sheet.merge_cells("A3:A4")
    workbook.save(path := tmp_path / "book [1].xlsx")

    result = read(path)
    assert result.baskets() == [["007", "4006381333931"], ["7"]]
    assert result.values("amount") == read(path, decimal="comma").values("amount") == [1.234, 2, 2]
    assert result.times()[:2] == ["2024-02-01 09:30", "2024-02-01 00:00"]
    assert "Read 'Date'" not in read(path, date_order="mdy").said
    assert result.loaded.left_out == {"rows on other sheets": 1}
    assert "Sheet: 'Sales'; not read: 'Sheet'" in result.said
    with pytest.raises(InputError, match="'Sheet', 'Sales'"):
        read(path, sheet="Orders")


@pytest.mark.parametrize(("mark", "layout"), [(",", None), (";", None), (";", "lines")])
def test_a_csv_file_that_was_saved_in_one_column(read, mark, layout):
    workbook = openpyxl.Workbook()
    for line in CLEAN.replace(",", mark).replace("Tea", '"Tea, 9"""').splitlines():
        workbook.active.append([line])
    workbook.save(content := io.BytesIO())
    result = read(content.getvalue(), layout=layout)
    assert result.baskets() == [["Crème brûlée", 'Tea, 9"'], ['Tea, 9"']]
    assert result.values("quantity") == [2, 1, 3]


@pytest.mark.parametrize(
    ("top", "options"), [([], {}), (["Items, comma separated"], {"item_separator": ","})]
)
def test_baskets_in_one_column_are_no_csv_file(read, top, options):
    baskets = [["ticket", "popcorn"], ["cola", "ticket", "popcorn"], ["popcorn", "cola"]]
    workbook = openpyxl.Workbook()
    for cell in [*top, *map(",".join, baskets)]:
        workbook.active.append([cell])
    workbook.save(content := io.BytesIO())
    assert read(content.getvalue(), header_row=len(top), **options).baskets() == baskets


def test_items_that_spill_past_a_workbooks_header(read):
    workbook = openpyxl.Workbook()
    for row in [["id", "items"], [1, "a", "b"], [2, "c", "d", "a"]]:
        workbook.active.append(row)
    workbook.save(content := io.BytesIO())
    assert read(content.getvalue()).baskets() == [["a", "b"], ["c", "d", "a"]]


@pytest.mark.parametrize(
    ("encoding", "items"),
    [
        ("cp1250", ["Żółty ser", "Masło", "Jabłka"]),
        ("cp1251", ["Молоко", "Хлеб", "Сыр"]),
        ("cp932", ["牛乳", "パン", "りんご"]),
        ("gb18030", ["牛奶", "面包", "苹果", "啤酒"]),
    ],
)
def test_other_encodings(read, encoding, items):
    content = "order;item\n" + "".join(f"1;{item}\n" for item in items)
    assert read(content.encode(encoding)).baskets() == [items]
