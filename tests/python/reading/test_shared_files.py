from collections import Counter
from pathlib import Path

import pytest

FILES = Path(__file__).parents[3].parent / "shared" / "files"


@pytest.mark.skipif(not FILES.is_dir(), reason="../shared/files is not beside this checkout")
@pytest.mark.parametrize(
    ("name", "options", "baskets", "items", "top"),
    [
        ("bread basket (1).csv", {}, 9465, 94, ("coffee", 4528)),
        ("single_format.csv", {"basket": ["V1"], "item": "V2"}, 247, 67, ("10001519", 186)),
        ("Groceries_dataset.csv", {}, 14963, 167, ("whole milk", 2363)),
        ("groceries_ragged.csv", {}, 9835, 169, ("whole milk", 2513)),
        ("Market_Basket_Optimisation.csv", {}, 7501, 119, ("mineral water", 1788)),
        ("korean_cp949_ragged.csv", {}, 150, 7, ("식품", 105)),
        ("onehot_01.csv", {}, 500, 114, ("mineral water", 121)),
        ("onehot_true_false.csv", {}, 999, 16, ("chocolate", 421)),
    ],
)
def test_published_figures(read, name, options, baskets, items, top):
    found = read(FILES / name, **options).baskets()
    counts = Counter(item for basket in found for item in set(map(str.lower, basket)))
    assert (len(found), len(counts), counts.most_common(1)[0]) == (baskets, items, top)
