"""Several exports that hold some of the same baskets."""

import pandas as pd
import pytest

COPIES = "lines of baskets that another file also holds"


def sales(days):
    """Four orders a day, each with its own items. Receipts start at 1 each day."""
    rows = [
        (4 * day + n, n + 1, pd.Timestamp(2024, 1, day), item, day)
        for day in days
        for n in range(4)
        for item in ("Tea", f"Jam {(day + n) % 5}", f"Pie {day % 7}")
    ]
    return pd.DataFrame(rows, columns=["order", "till_count", "date", "item", "qty"])


@pytest.fixture
def files(tmp_path):
    def save(*tables):
        # The later export sorts first.
        paths = [tmp_path / f"{9 - number}.csv" for number in range(len(tables))]
        for path, table in zip(paths, tables, strict=True):
            table.to_csv(path, index=False, date_format="%d/%m/%Y")
        return paths

    return save


@pytest.mark.parametrize("basket", [[], ["order", "file"], ["till_count", "date"]])
def test_each_basket_counts_once(read, files, basket):
    result = read(files(*map(sales, [range(10, 20), range(15, 25), [19, 24]])), basket=basket)
    assert sorted(result.values("quantity")) == list(sales(range(10, 25)).qty)
    assert len(result.baskets()) == 60
    assert result.loaded.left_out == {COPIES: 7 * 12}


def test_the_fuller_and_then_the_later_copy_is_kept(read, files):
    old, new = sales(range(10, 20)), sales(range(15, 25))
    old.loc[old.order == 64, "qty"] = 99
    result = read(files(old[:-1], new[1:]))
    assert sorted(result.values("quantity")) == list(sales(range(10, 25)).qty)


def test_a_key_with_a_date_that_each_file_writes_its_own_way(read, files, tmp_path):
    sales(range(15, 25)).to_excel(book := tmp_path / "new.xlsx", index=False)
    result = read([*files(sales(range(10, 20))), book], basket=["till_count", "date"])
    assert len(result.baskets()) == 60


def test_reused_receipts_in_files_that_overlap(suggested, files):
    tables = [sales(days).drop(columns="order") for days in (range(10, 20), range(15, 25))]
    paths = files(*(table.rename(columns={"till_count": "receipt"}) for table in tables))
    assert len(suggested(paths, "reused")[0].baskets()) == 60


def test_reused_ids_with_other_items_are_no_copies(read, files):
    north, south = sales(range(10, 20)), sales(range(10, 20))
    south.loc[south.order > 44, "item"] += " large"
    result = read(files(north, south), basket=["order", "file"])
    assert (len(result.baskets()), result.loaded.left_out) == (80, {})


@pytest.mark.parametrize("columns", [["qty", "date"], ["qty"]])
def test_a_refund_is_no_copy_of_its_sale(read, files, columns):
    sold = sales(range(10, 20))[["order", "item", *columns]]
    result = read(files(sold, sold[:30].assign(qty=-sold.qty)))
    assert (len(result.values("item_id")), result.loaded.left_out) == (150, {})


def test_common_baskets_agree_by_chance(read, files):
    def desk(every):
        rows = [(n, x) for n in range(200) for x in ("Adult", "Map" if n % every else "Child")]
        return pd.DataFrame(rows, columns=["receipt", "item"])

    assert len(read(files(desk(11), desk(13)), basket=["receipt", "file"]).baskets()) == 400


@pytest.mark.parametrize("other", [{"customer": "Bo"}, {"date": "2024-01-10 17:30"}])
def test_another_time_or_customer_is_another_basket(read, files, other):
    table = sales([10]).assign(customer="Al", date="2024-01-10 09:00")
    result = read(files(table, table.assign(**other)), basket=["order", "file"])
    assert len(result.baskets()) == 8


def test_a_filter_on_the_file_sees_every_copy(read, files):
    paths = files(sales(range(10, 20)), sales(range(15, 25)))
    assert len(read(paths, where="file like '%9.csv'").baskets()) == 40


def test_baskets_without_a_date(read, files):
    tables = [
        sales(days).assign(date=lambda t: t.date.mask(t.order == 44)) for days in ([10, 11], [11])
    ]
    assert len(read(files(*tables)).values("item_id")) == 24


def test_a_basket_per_row(read, files):
    tables = [sales(days).groupby("order").item.agg(", ".join) for days in ([10, 11], [11, 12])]
    assert len(read(files(*(t.rename("items").reset_index() for t in tables))).baskets()) == 12


def test_the_later_status_of_a_shopify_order_holds(read, files):
    def export(days, refunded):
        table = sales(days).rename(columns={"order": "Name", "item": "Lineitem name"})
        status = table.Name.isin(refunded).map({True: "refunded", False: "paid"})
        return table.assign(status=status.mask(table.Name.duplicated(), ""))

    result = read(files(export([14, 15], [60]), export([15, 16], [61])), where="status = 'paid'")
    assert sorted(set(map(int, result.column("basket_1")))) == sorted({*range(56, 68)} - {61})
    assert set(map(len, result.baskets())) == {3}
