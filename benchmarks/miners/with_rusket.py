"""rusket's FP-growth, in Rust, on a sparse matrix."""

from collections.abc import Iterator
from pathlib import Path

from rusket import association_rules, fpgrowth

from benchmarks.miners import main
from benchmarks.miners.loading import read_baskets


def mine(lines: Path, support: float, confidence: float | None) -> Iterator[int]:
    baskets = read_baskets(lines)
    names = list(map(str, baskets.item_ids.to_pylist()))
    itemsets = fpgrowth(baskets.matrix(), min_support=support, column_names=names)
    itemsets.to_parquet("itemsets")
    yield len(itemsets)
    if confidence:
        rules = association_rules(itemsets, min_threshold=confidence)
        rules = rules[rules["consequents"].map(len) == 1]
        rules.to_pickle("rules")
        yield len(rules)


if __name__ == "__main__":
    main(mine)
