import pandas as pd
import pytest

from basketry.reading import InputError

ORDERS = "order_id,product_id,qty\n1,10,1\n1,2,2\n2,10,1\n2,3,1\n"
PRODUCTS = ";id;name;price;aisle;quantity\n2;10;Kite;7,50;Toys;99\n3;2;Twine;2;Craft;99\n"


@pytest.fixture
def products(tmp_path):
    def save(content):
        (path := tmp_path / "products.csv").write_text(content)
        return path

    return save


def test_names_prices_and_categories(read, products):
    result = read(ORDERS, products=products(PRODUCTS), levels=["aisle"])
    assert result.loaded.baskets == [["Kite", "Twine"], ["3", "Kite"]]
    assert result.values("amount") == [7.5, 4, 7.5, None]
    assert result.column(result.settings["levels"][0]["column"]) == ["Toys", "Craft", "Toys", None]
    assert "joined on 'id'; items not listed: 1" in result.said


@pytest.mark.parametrize("spelling", ["CAFÉ 1", "Cafe\u0301 1", "Café\xa01", "Café 1\xa0"])
def test_ids_that_are_one_item_are_one_product(read, spelling):
    orders = pd.DataFrame({"order": [1, 1, 2, 2], "sku": ["Café 1", "Tea", spelling, "Tea"]})
    for listed in ("Café 1", spelling):
        result = read(orders, products=pd.DataFrame({"sku": [listed, "Tea"], "price": [3, 2]}))
        assert result.values("amount") == [3, 2, 3, 2]
        assert "items not listed: 0" in result.said


def test_products_that_differ_in_case(read):
    orders = "order,sku\n1,ab\n1,AB\n2,ab\n2,cd\n"
    table = pd.DataFrame({"sku": ["ab", "AB", "CD"], "price": [1, 2, 3]})
    assert read(orders, products=table).values("amount") == [1, 2, 1, 3]
    assert read(orders, products=table, ignore_case=False).values("amount") == [1, 2, 1, None]


def test_a_name_that_matches_some_ids_is_not_the_key(read):
    table = pd.DataFrame({"sku": ["MILK", "BRD"], "product": ["Milk", "Bread"], "price": [1, 2]})
    result = read("order,product\n1,MILK\n1,BRD\n2,MILK\n", products=table)
    assert result.values("amount") == [1, 2, 1]


def test_stock_is_not_a_quantity_sold(read, products):
    result = read("10,2\n2,10,3\n3\n", products=products(PRODUCTS))
    assert "quantity" not in result.settings
    assert sorted(filter(None, result.values("amount"))) == [2, 2, 7.5, 7.5]


def test_a_table_with_a_repeated_row(read):
    table = pd.DataFrame({"sku": [10, 10, 2], "title": ["Kite", "Kite", "Twine"]}).set_index("sku")
    assert read(ORDERS, products=table).values("item_name") == ["Kite", "Twine", "Kite", None]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,name\n10,Kite\n10,Bike\n", "differ for the same 'id': '10'"),
        ("id,name\n77,Kite\n", "None of 'id', 'name'"),
        ("", "--products cannot be read"),
    ],
)
def test_refusals(read, products, content, message):
    with pytest.raises(InputError, match=message):
        read(ORDERS, products=products(content))


def test_the_products_do_not_settle_the_notation_of_the_orders(read, tmp_path):
    (products := tmp_path / "priced.csv").write_text(
        "sku,name,price\na,Tea,1.5\na,Tea ,1.5\nb,Jam,2.5\n"
    )
    orders = "order;sku;amount\n1;a;1.250\n1;b;2.500\n2;a;900\n"
    with pytest.raises(InputError, match="'amount' can be read"):
        read(orders, products=products, amount="amount")
    settled = read(orders, products=products, amount="amount", decimal="comma")
    assert sorted(settled.values("amount")) == [900, 1250, 2500]
