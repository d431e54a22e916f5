"""rusket's FP-growth, in Rust, on a sparse matrix."""

from collections.abc import Iterator
from pathlib import Path

from rusket import association_rules, fpgrowth

from benchmarks.miners import main, write_frames
from benchmarks.miners.loading import read_baskets


def mine(lines: Path, support: float, confidence: float | None) -> Iterator[int]:
    baskets = read_baskets(lines)
    names = list(map(str, baskets.item_ids.to_pylist()))
    itemsets = fpgrowth(baskets.matrix(), min_support=support, column_names=names)
    return write_frames(itemsets, association_rules, confidence)


if __name__ == "__main__":
    main(mine)
