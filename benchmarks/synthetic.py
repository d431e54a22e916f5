"""Seeded synthetic baskets: planted bundles for tests, and overlapping patterns for benchmarks."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

Integers = NDArray[np.int64]

ITEMS = 50_000
PATTERNS = 5_000
LARGEST_PATTERN = 10
LARGEST_BASKET = 150
BASKETS_AT_ONCE = 20_000
LINES_AT_ONCE = 500_000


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


class PatternShop:
    """Baskets made of partly bought patterns and loose items, like those of IBM's Quest generator.

    Patterns overlap, since their items are drawn by the same Zipf popularity as the loose ones.
    """

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        popularity = rng.permutation(1 / (np.arange(ITEMS) + 20))
        self.popularity = popularity / popularity.sum()
        self.patterns = rng.choice(ITEMS, (PATTERNS, LARGEST_PATTERN), p=self.popularity)
        is_member = np.arange(LARGEST_PATTERN) < 2 + rng.poisson(3, (PATTERNS, 1))
        self.chances = is_member * rng.uniform(0.5, 0.95, (PATTERNS, 1))
        weights = rng.lognormal(0, 1.2, PATTERNS)
        self.weights = weights / weights.sum()

    def lines(self, baskets: Integers) -> Integers:
        """The distinct lines of these baskets, each as `basket * ITEMS + item`."""
        rng = self.rng
        appetite = rng.lognormal(0, 0.8, len(baskets))
        buyers = np.repeat(baskets, rng.poisson(1.4 * appetite))
        chosen = rng.choice(PATTERNS, len(buyers), p=self.weights)
        is_bought = rng.random((len(buyers), LARGEST_PATTERN)) < self.chances[chosen]
        bought = (buyers[:, None] * ITEMS + self.patterns[chosen])[is_bought]
        buyers = np.repeat(baskets, 1 + rng.poisson(1.5 * appetite))
        loose = buyers * ITEMS + rng.choice(ITEMS, len(buyers), p=self.popularity)
        lines = np.sort(np.concatenate([bought, loose]))
        lines = lines[np.diff(lines, prepend=-1) > 0]
        position = np.arange(len(lines)) - np.searchsorted(lines, lines // ITEMS * ITEMS)
        return np.asarray(lines[position < LARGEST_BASKET])


def write_pattern_sales(path: Path, baskets: int, seed: int = 1) -> None:
    """Write shuffled lines with integer ids. The shuffle holds 8 bytes for each line."""
    rng = np.random.default_rng(seed)
    shop, packed = PatternShop(rng), bytearray()
    for first in range(0, baskets, BASKETS_AT_ONCE):
        packed += shop.lines(np.arange(first, min(first + BASKETS_AT_ONCE, baskets))).tobytes()
    lines = np.frombuffer(packed, np.int64)
    rng.shuffle(lines)
    schema = pa.schema({"basket_id": pa.int64(), "item_id": pa.int64()})
    with pq.ParquetWriter(path, schema) as writer:
        for first in range(0, len(lines), LINES_AT_ONCE):
            columns = np.divmod(lines[first : first + LINES_AT_ONCE], ITEMS)
            writer.write_table(pa.table(list(columns), schema=schema))
