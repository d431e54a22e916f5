from pathlib import Path

import duckdb
import pytest

FILES = Path(__file__).parents[3].parent / "shared" / "files"
DATA = FILES.with_name("data")


@pytest.mark.skipif(not FILES.is_dir(), reason="../shared/files is not beside this checkout")
@pytest.mark.parametrize(
    ("name", "baskets", "items", "top"),
    [
        ("bread basket (1).csv", 9465, 94, ("coffee", 4528)),
        ("single_format.csv", 247, 67, ("10001519", 186)),
        ("Groceries_dataset.csv", 14963, 167, ("whole milk", 2363)),
        ("groceries_ragged.csv", 9835, 169, ("whole milk", 2513)),
        ("Market_Basket_Optimisation.csv", 7501, 119, ("mineral water", 1788)),
        ("korean_cp949_ragged.csv", 150, 7, ("식품", 105)),
        ("onehot_01.csv", 500, 114, ("mineral water", 121)),
        ("onehot_true_false.csv", 999, 16, ("chocolate", 421)),
    ],
)
def test_published_figures(read, name, baskets, items, top):
    result = read(FILES / name)
    counts = result.counts(1)
    assert (len(result.baskets()), len(counts), counts.most_common(1)[0]) == (baskets, items, top)


@pytest.mark.skipif(not DATA.is_dir(), reason="../shared/data is not beside this checkout")
@pytest.mark.parametrize("name", ["chess", "groceries", "online_retail"])
def test_real_data_is_the_same_as_parquet_and_as_csv(read, tmp_path, name):
    source = duckdb.connect().read_parquet(str(DATA / f"{name}.parquet"))
    source.write_csv(str(tmp_path / "saved.csv"))
    typed, text = read(DATA / f"{name}.parquet"), read(tmp_path / "saved.csv")
    assert typed.settings == text.settings
    assert sorted(map(sorted, typed.baskets())) == sorted(map(sorted, text.baskets()))
    assert len(text.baskets()) == source.aggregate("count(distinct basket_id)").fetchall()[0][0]
