"""Order lines as a compressed sparse row matrix, built with no Python object for a line."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray


@dataclass(frozen=True)
class Baskets:
    """Basket `n` holds `codes[bounds[n]:bounds[n + 1]]`. A code is a position in `item_ids`."""

    codes: NDArray[np.int32]
    bounds: NDArray[np.int64]
    item_ids: pa.Array

    def matrix(self) -> Any:
        # PyFIM needs no matrix, and should not wait for this import.
        from scipy.sparse import csr_matrix

        return csr_matrix((np.ones(len(self.codes), bool), self.codes, self.bounds))


def read_baskets(lines: Path) -> Baskets:
    def column(name: str) -> pa.Array:
        return pq.read_table(lines, columns=[name])[name].combine_chunks()

    items, baskets = column("item_id").dictionary_encode(), column("basket_id")
    if not pa.types.is_integer(baskets.type):
        baskets = baskets.dictionary_encode().indices
    width = len(items.dictionary)
    packed = baskets.to_numpy().astype(np.int64, copy=False) * width
    packed += items.indices.to_numpy()
    del baskets
    pa.default_memory_pool().release_unused()
    packed.sort()
    packed = packed[np.r_[True, packed[1:] != packed[:-1]]]
    codes = (packed % width).astype(np.int32)
    packed //= width
    bounds = np.flatnonzero(np.r_[True, packed[1:] != packed[:-1], True])
    return Baskets(codes, bounds, items.dictionary)
