"""PyFIM's FP-growth, in C."""

from collections.abc import Iterator
from pathlib import Path

import fim
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.miners import CONFIDENCE, main


def mine(lines: Path, support: float, folder: Path) -> Iterator[int]:
    table = pq.read_table(lines, columns=["basket_id", "item_id"])
    baskets = table.group_by("basket_id").aggregate([("item_id", "list")])[1].to_pylist()
    for name, options in {
        "itemsets": {"target": "s", "report": "a"},
        "rules": {"target": "r", "report": "acl", "conf": 100 * CONFIDENCE, "zmin": 2, "mode": "o"},
    }.items():
        found = fim.fpgrowth(baskets, supp=100 * support, **options)
        columns = {str(n): column for n, column in enumerate(zip(*found, strict=True))}
        pq.write_table(pa.table(columns), folder / name)
        yield len(found)


if __name__ == "__main__":
    main(mine)
