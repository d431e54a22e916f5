"""Data that names and types its own columns: Parquet, and tables in memory."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from basketry.reading import InputError, ReadOptions
from basketry.reading.loader import load

LINES = {"order": [1, 1, 2], "item": ["a,b", "c", "c"]}


@pytest.fixture(params=["parquet", "arrow", "pandas", "polars"])
def table(request, tmp_path):
    def make(**columns):
        arrow = pa.table(columns)
        if request.param == "parquet":
            pq.write_table(arrow, path := tmp_path / "t.parquet")
            return path
        convert = {"arrow": pa.table, "pandas": pa.Table.to_pandas, "polars": pl.from_arrow}
        return convert[request.param](arrow)

    return make


@pytest.mark.parametrize(
    "columns",
    [
        LINES,
        {**LINES, "item": pa.array(LINES["item"]).dictionary_encode()},
        {"items": [["a,b", "c"], ["c"]]},
        {"id": [7, 8], "kauf": [["a,b", "c"], ["c"]]},
        {"items": [[{"sku": "a,b", "qty": 1}, {"sku": "c", "qty": 1}], [{"sku": "c", "qty": 2}]]},
        {"a,b": [True, False], "c": [True, True]},
        {"a,b": [1.0, None], "c": [1.0, 1.0], "d": [0, 0]},
    ],
)
def test_layouts(read, table, columns):
    assert read(table(**columns)).baskets() == [["a,b", "c"], ["c"]]


def test_values_keep_their_types(read, table):
    data = table(
        order_id=[9007199254740993] * 2 + [1],
        sku=[4006381333931.0, 7.0, float("nan")],
        qty=["1,5", "2", "1"],
        amount=[1.125, 2.0, float("nan")],
        weight=[Decimal("1.234"), Decimal("2.000"), None],
        online=[True, True, False],
    )
    result = read(data, where="online and weight < 3")
    assert result.baskets() == [["4006381333931", "7"]]
    assert result.column(result.settings["basket_id"][0])[0] == 9007199254740993
    assert (result.values("quantity"), result.values("amount")) == ([1.5, 2], [1.125, 2])


@pytest.mark.parametrize("zone", [ZoneInfo("Asia/Seoul"), timezone(timedelta(hours=-5)), None])
def test_times_are_the_shops_own(read, table, zone):
    moment = datetime(2024, 2, 1, 9, 30, tzinfo=zone)
    assert read(table(**LINES, ordered_at=[moment] * 3)).times() == ["2024-02-01 09:30"] * 3


def test_floats_that_lost_digits(read, table):
    with pytest.raises(InputError, match="rounded"):
        read(table(order=[1e17, 1e17], item=["a", "b"]))


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"order": [1, 1, 2], "item": [7, "c", "c"]}).set_index("order"),
        pd.DataFrame({"order": [1, 1, 2], "item": [7, "c", "c"]}, index=[9, 9, 4]),
        pd.DataFrame({"order": [1, 2], "items": [[7, "c"], frozenset("c")]}),
        pd.DataFrame({"items": [np.array(["7", "c"]), ("c",)], "month": pd.Period("2024-01")}),
        pd.DataFrame({7: [True, False], "c": [True, True]}).astype(pd.SparseDtype(bool)),
        pd.DataFrame({7: [True, False], "c": [1, 1]}, index=pd.Index(["x", "y"], name="Invoice")),
    ],
)
def test_pandas_frames_are_read_and_left_alone(read, frame):
    before = frame.copy()
    assert read(frame).baskets() == [["7", "c"], ["c"]]
    pd.testing.assert_frame_equal(frame, before)


def test_a_refusal_gives_the_python_call(read):
    frame = pd.DataFrame({"a": [1, 2, 1, 2], "b": [7, 8, 8, 7]})
    with pytest.raises(InputError, match=r"basketry.run\(data, basket=\['a'\], item='b'\)"):
        read(frame)


def test_a_folder_as_spark_writes_it(read, tmp_path):
    data = pa.table({**LINES, "store": ["01", "01", "02"]})
    pq.write_to_dataset(data, folder := tmp_path / "sales [1]", partition_cols=["store"])
    (folder / "_SUCCESS").touch()
    result = read(folder, segment_by="store")
    assert result.baskets() == [["a,b", "c"], ["c"]]
    assert result.values("segment_by") == ["01", "01", "02"]


def test_threads_print_nothing_and_leave_only_their_results(tmp_path, capfd):
    paths = [tmp_path / f"{number}.parquet" for number in range(4)]
    with ThreadPoolExecutor() as pool:
        found = list(pool.map(lambda path: load(pa.table(LINES), ReadOptions(), path), paths))
    assert [loaded.baskets for loaded in found] == [[["a,b", "c"], ["c"]]] * 4
    assert sorted(tmp_path.iterdir()) == paths
    assert capfd.readouterr() == ("", "")
