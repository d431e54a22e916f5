import pytest

from basketry.reading import InputError

BASKETS = [["milk", "bread"], ["bread", "tea", "jam"], ["tea"]]
RAGGED = "milk,bread\nbread,tea,jam\ntea\n"
PADDED = "milk,bread,\nbread,tea,jam\ntea,,\n"
WITH_IDS = "1,milk,bread\n2,bread,tea,jam\n3,tea\n"
ONEHOT = "milk,bread,tea,jam\n1,1,0,0\n0,1,1,1\n0,0,1,0\n"
FORMS = {
    "ragged": RAGGED,
    "padded": PADDED,
    "title": "March sales\n\n" + RAGGED,
    "export details": "Report,Sales\nExported,1 April\n\n" + RAGGED,
    "comments": "# Exported: 1 April\n# Source: till\n" + RAGGED,
    "separator hint": "sep=;\n" + RAGGED.replace(",", ";"),
    "numbered items": "Item 1,Item 2,Item 3\n" + PADDED,
    "pandas header": "0,1,2\n" + PADDED,
    "pandas index": ",0,1,2\n" + WITH_IDS,
    "R header": "V1,V2,V3\n" + PADDED,
    "item count": "Item(s),Item 1,Item 2,Item 3\n2,milk,bread,\n3,bread,tea,jam\n1,tea,,\n",
    "ids": WITH_IDS,
    "ids and header": "id,items\n" + WITH_IDS,
    "quoted rows": '"milk,bread"\n"bread,tea,jam"\n"tea"\n',
    "one cell": 'order,products\n1,"milk, bread"\n2,"bread, tea, jam"\n3,tea\n',
    "lists": "id,items\n1,\"['milk', 'bread']\"\n2,\"['bread', 'tea', 'jam']\"\n3,['tea']\n",
    "onehot": ONEHOT,
    "true and false": ONEHOT.replace("1", "TRUE").replace("0", "FALSE"),
    "crosses": "Sales\n" + ONEHOT.replace("1", "x").replace("0", ""),
    "counts": ",milk,bread,tea,jam\n0,2,1,0,0\n1,0,1,3,1\n2,0,0,3,0\n",
    "totals": "order,milk,bread,tea,jam\n7,1,1,0,0\n8,0,1,1,1\n9,0,0,1,0\nTotal,1,2,2,1\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_layout_gives_the_same_baskets(read, form):
    assert read(FORMS[form]).baskets() == BASKETS


def test_numbers_as_items(read):
    assert read("1 2 3\n2 3\n2 1\n", delimiter="space").baskets() == [
        ["1", "2", "3"],
        ["2", "3"],
        ["2", "1"],
    ]


def test_onehot_keeps_what_describes_the_basket(read):
    content = "id,date,store,milk,tea\n1,2024-02-01,North,1,1\n2,2024-02-02,South,0,0\n"
    result = read(content, segment_by="store")
    assert result.values("item_id") == ["milk", "tea", None]
    assert result.values("segment_by") == ["North", "North", "South"]
    assert result.values("ordered_at")[0].day == 1


def test_onehot_stray_cell(read):
    with pytest.raises(InputError, match="Row 5 has 'maybe' under 'milk'"):
        read(ONEHOT + "maybe,0,0,1\n")


def test_commas_in_names_are_not_lists(read):
    content = 'order,item\n1,"Tea, green"\n1,"Pepper, green"\n2,"Tea, black, green"\n'
    assert read(content).baskets() == [["Tea, green", "Pepper, green"], ["Tea, black, green"]]


def test_flags_on_lines_are_not_items(read):
    content = "order,ware,promo,online\n1,Tea,0,1\n1,Jam,1,1\n2,Tea,0,0\n"
    assert read(content).baskets() == [["Tea", "Jam"], ["Tea"]]


def test_lines_without_a_header(read):
    content = "1,Tea\n1,Jam\n2,Tea\n"
    assert read(content).baskets() == [["Tea", "Jam"], ["Tea"]]
    assert read(content, basket=["column_1"], item="column_2").baskets() == [
        ["Tea", "Jam"],
        ["Tea"],
    ]


def test_flags_settle_the_layout(read):
    with pytest.raises(InputError, match="--layout baskets"):
        read("a,b\nc,d\n")
    assert read("a,b\nc,d\n", layout="baskets").baskets() == [["a", "b"], ["c", "d"]]
    assert read("a,b\nc,d\n", layout="baskets", header_row=1).baskets() == [["c", "d"]]
    assert read("Sales\n" + RAGGED, skip_rows=1).baskets() == BASKETS
    assert read("order,item\n1,a+b\n", item_separator="+").baskets() == [["a", "b"]]


@pytest.mark.parametrize(
    "content",
    [
        'nota,isi\nA1,"milk, bread"\n\nA2,"bread, tea, jam"\nA3,tea\nA4,\nA5,\n',
        'isi,nota\n"milk, bread",A1\n"bread, tea, jam",A2\ntea,A3\n',
        'V1,V2\nT1,"milk,bread"\nT2,"bread,tea,jam"\nT3,tea\n',
        "['milk', 'bread']\n['bread', 'tea', 'jam']\n['tea']\n",
        "milk,bread,NA\nbread,tea,jam\ntea,NA,NA\n",
        "2024-03-01,7,milk,bread\n2024-03-01,8,bread,tea,jam\n2024-03-02,9,tea\n",
        "milk bread\nbread tea jam\ntea\n",
        ONEHOT.replace("1", "sim").replace("0", "não"),
    ],
)
def test_forms_with_no_usual_name(read, content):
    assert read(content).baskets() == BASKETS


def test_the_hour_is_not_an_item(read):
    rows = "".join(f"{hour % 12},{hour % 2},1,{hour % 3}\n" for hour in range(24))
    result = read("hour,milk,tea,jam\n" + rows)
    assert set(result.counts(1)) == {"milk", "tea", "jam"}
    assert "not items: 'hour'" in result.said


def test_a_word_in_two_columns_of_lines(read):
    content = "nota,jenis,isi\n1,Tea,Tea\n1,Cake,Scone\n2,Tea,Chai\n2,Cake,Cake\n3,Tea,Tea\n"
    assert read(content).baskets() == [["Tea", "Scone"], ["Chai", "Cake"], ["Tea"]]


def test_a_first_column_of_ids_or_items(suggested):
    as_items, as_ids = suggested("1,7,8\n2,8\n3,9,7,8\n", "could hold ids or items")
    assert as_items.baskets() == [["1", "7", "8"], ["2", "8"], ["3", "9", "7", "8"]]
    assert as_ids.baskets() == [["7", "8"], ["8"], ["9", "7", "8"]]


@pytest.mark.parametrize(
    "content",
    [
        "0,1,0,1\n1,0,1,1\n1,1,0,0\n0,0,1,1\n",
        "y,n,y\ny,y,y\ny,y,y\n",
        "id,a,b,c\n1,nie,b,nie\n2,a,nie,nie\n3,nie,nie,c\n4,a,b,nie\n",
        "nimi,hinta\nTea,2.5\nJam,2.5\nMilk,1.5\nBread,1.5\n",
        "whole milk\nwhite bread\nwhole milk\ntea\n",
    ],
)
def test_what_is_not_baskets_is_refused(read, content):
    with pytest.raises(InputError):
        read(content)


@pytest.mark.parametrize(
    "cells",
    [
        ["2\u00d7 milk; 1\u00d7 tea", "1\u00d7 tea; 3\u00d7 jam"],
        ['"2\u00d7 milk, tea"', '"tea, 3\u00d7 jam"'],
    ],
)
def test_counts_before_items(read, cells):
    content = "order,items\n" + "".join(f"{n},{cell}\n" for n, cell in enumerate(cells))
    assert read(content).baskets() == [["milk", "tea"], ["tea", "jam"]]


def test_an_unquoted_list_with_a_bracket_in_a_name(read):
    content = "['Tea [large]', 'milk']\n['milk', 'jam']\n"
    assert read(content, layout="baskets").baskets() == [["Tea [large]", "milk"], ["milk", "jam"]]
