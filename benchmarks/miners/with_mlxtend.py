"""mlxtend's FP-growth, on a sparse frame."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from mlxtend.frequent_patterns import association_rules, fpgrowth

from benchmarks.miners import main, write_frames
from benchmarks.miners.loading import read_baskets


def mine(lines: Path, support: float, confidence: float | None) -> Iterator[int]:
    baskets = read_baskets(lines)
    names = list(map(str, baskets.item_ids.to_pylist()))
    frame = pd.DataFrame.sparse.from_spmatrix(baskets.matrix(), columns=names)
    itemsets = fpgrowth(frame, min_support=support, use_colnames=True)
    return write_frames(itemsets, association_rules, confidence)


if __name__ == "__main__":
    main(mine)
