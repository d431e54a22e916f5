import pandas as pd
import polars as pl
import pytest

from basketry.dbt_project import LINES, RECOMMENDABLE
from basketry.reading import InputError, Loaded
from basketry.recommendable import write_recommendable

SOLD = ["Beer", "Pasta sauce", "Salt, coarse", "Crème", "007", "1", "2", "3"]


@pytest.fixture
def offered(tmp_path):
    pd.DataFrame({"item": SOLD}).to_parquet(tmp_path / LINES)

    def read(stock):
        write_recommendable(stock, Loaded({"item_id": "item"}, []), tmp_path)
        return list(pd.read_parquet(tmp_path / RECOMMENDABLE).item_id)

    return read


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Beer\nPasta sauce\n", ["Beer", "Pasta sauce"]),
        ("item_id\r\nBeer\r\nSalt, coarse\r\n\r\nNever sold", ["Beer", "Salt, coarse"]),
        ('"Salt, coarse"\n007\n', ["Salt, coarse", "007"]),
        ("\ufeffCre\u0300me\nBEER\n", ["Crème", "BEER"]),
        ("Beer\nPasta\xa0sauce\n", ["Beer", "Pasta sauce"]),
        ("On hand;SKU\n1;007\n2;Beer\n3;Never sold\n", ["007", "Beer"]),
        ('"Ours","Count"\n"Beer","50"\n"Salt, coarse","60"\n', ["Beer", "Salt, coarse"]),
    ],
)
def test_a_file_is_a_list_or_a_table(offered, tmp_path, text, ids):
    (tmp_path / "stock.csv").write_text(text, "utf-8", newline="")
    assert offered(tmp_path / "stock.csv") == ids


def test_whole_floats_are_ids_in_any_form(offered, tmp_path):
    table = pd.DataFrame({"item_id": [1, None, 3]})
    table.to_excel(tmp_path / "stock.xlsx", index=False)
    for stock in (table, pl.from_pandas(table), table.item_id, [1, 3], tmp_path / "stock.xlsx"):
        assert offered(stock) == ["1", "3"]


def test_a_stock_of_other_ids_or_a_missing_file_is_refused(offered, tmp_path):
    with pytest.raises(InputError, match="none of the orders' item ids"):
        offered(["SKU-1"])
    with pytest.raises(InputError, match=r"--recommendable cannot be read.*absent\.csv"):
        offered(tmp_path / "absent.csv")
