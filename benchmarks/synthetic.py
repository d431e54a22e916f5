"""Seeded synthetic baskets: independent picks by popularity, plus planted bundles."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Bundle:
    """Items bought together. `share` is the chance per basket: one number, or one per basket."""

    items: Sequence[int]
    share: float | NDArray[np.float64]
    keep: float = 0.9


def generate_lines(
    rng: np.random.Generator,
    baskets: int,
    popularity: NDArray[np.float64],
    mean_picks: float,
    bundles: Sequence[Bundle],
) -> tuple[Integers, Integers]:
    """Return the basket and item number of each distinct line, in basket order."""
    picks = 1 + rng.negative_binomial(4, 4 / (3 + mean_picks), baskets)
    owners = np.repeat(np.arange(baskets), picks)
    width = len(popularity)
    lines = [owners * width + rng.choice(width, len(owners), p=popularity / popularity.sum())]
    for bundle in bundles:
        buyers = np.flatnonzero(rng.random(baskets) < bundle.share)
        lines += [buyers[rng.random(len(buyers)) < bundle.keep] * width + i for i in bundle.items]
    return np.divmod(np.unique(np.concatenate(lines)), width)


def write_catalogue_sales(path: Path, baskets: int, items: int = 50_000, seed: int = 1) -> None:
    """Write about ten lines a basket: Zipf popularity and 400 bundles of 2 to 7 items."""
    rng = np.random.default_rng(seed)
    popularity = 1 / (np.arange(items) + 10)
    bundles = [
        Bundle(rng.choice(items // 10, rng.integers(2, 8), replace=False).tolist(), share)
        for share in rng.uniform(0.0004, 0.0016, 400)
    ]
    basket, item = generate_lines(rng, baskets, popularity, 8.5, bundles)
    table = pa.table({"basket_id": basket, "item_id": rng.permutation(items)[item]})
    text = pa.schema({"basket_id": pa.string(), "item_id": pa.string()})
    pq.write_table(table.cast(text), path, row_group_size=500_000)
