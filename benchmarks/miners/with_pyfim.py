"""PyFIM's FP-growth, in C. It is fed a basket at a time, so Python never holds them all."""

import gc
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import fim
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.miners import main
from benchmarks.miners.loading import read_baskets


def mine(lines: Path, support: float, confidence: float | None) -> Iterator[int]:
    gc.disable()
    baskets = read_baskets(lines)
    ids = np.array(baskets.item_ids.to_pylist(), object)
    jobs: dict[str, dict[str, object]] = {"itemsets": {"target": "s", "report": "a"}}
    if confidence:
        rules = {"target": "r", "report": "acl", "zmin": 2, "mode": "o"}
        jobs["rules"] = {**rules, "conf": 100 * confidence}
    items = ids[baskets.codes]
    for name, options in jobs.items():
        feed = (items[start:end].tolist() for start, end in pairwise(baskets.bounds.tolist()))
        found = fim.fpgrowth(feed, supp=100 * support, **options)
        columns = {str(n): column for n, column in enumerate(zip(*found, strict=True))}
        pq.write_table(pa.table(columns), name)
        yield len(found)


if __name__ == "__main__":
    main(mine)
