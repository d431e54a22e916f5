"""mlxtend's FP-growth, on a sparse frame."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from mlxtend.frequent_patterns import association_rules, fpgrowth
from mlxtend.preprocessing import TransactionEncoder

from benchmarks.miners import CONFIDENCE, main


def mine(lines: Path, support: float, folder: Path) -> Iterator[int]:
    table = pd.read_parquet(lines, columns=["basket_id", "item_id"]).astype(object)
    baskets = table.groupby("basket_id")["item_id"].agg(list)
    encoder = TransactionEncoder()
    matrix = encoder.fit_transform(baskets, sparse=True)
    frame = pd.DataFrame.sparse.from_spmatrix(matrix, columns=list(map(str, encoder.columns_)))
    itemsets = fpgrowth(frame, min_support=support, use_colnames=True)
    itemsets.to_pickle(folder / "itemsets")
    yield len(itemsets)
    rules = association_rules(itemsets, min_threshold=CONFIDENCE)
    rules = rules[rules["consequents"].map(len) == 1]
    rules.to_pickle(folder / "rules")
    yield len(rules)


if __name__ == "__main__":
    main(mine)
