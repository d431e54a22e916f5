"""mlxtend's FP-growth, on a sparse frame."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from mlxtend.frequent_patterns import association_rules, fpgrowth

from benchmarks.miners import main
from benchmarks.miners.loading import read_baskets


def mine(lines: Path, support: float, confidence: float | None) -> Iterator[int]:
    baskets = read_baskets(lines)
    names = list(map(str, baskets.item_ids.to_pylist()))
    frame = pd.DataFrame.sparse.from_spmatrix(baskets.matrix(), columns=names)
    itemsets = fpgrowth(frame, min_support=support, use_colnames=True)
    itemsets.to_pickle("itemsets")
    yield len(itemsets)
    if confidence:
        rules = association_rules(itemsets, min_threshold=confidence)
        rules = rules[rules["consequents"].map(len) == 1]
        rules.to_pickle("rules")
        yield len(rules)


if __name__ == "__main__":
    main(mine)
