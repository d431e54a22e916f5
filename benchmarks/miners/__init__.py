"""The same job for each peer, as a program of its own: PROGRAM LINES.parquet SUPPORT [CONFIDENCE].

Each writes the frequent itemsets of every length to the working folder and prints their number.
Given a confidence, it does the same for the rules that have one consequent item.
"""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

# FPGrowth needs the deep stack, and is about twice as fast with this collector as with the default.
JAVA_OPTIONS = "-Xss64m -XX:+UseParallelGC"
DRIVER = {"spark.driver.memory": "8g"}


def main(mine: Callable[[Path, float, float | None], Iterator[int]]) -> None:
    lines, support, *confidence = sys.argv[1:]
    for count in mine(Path(lines), float(support), float(confidence[0]) if confidence else None):
        print(f"written: {count}")


def write_frames(itemsets: Any, derive_rules: Any, confidence: float | None) -> Iterator[int]:
    """The rest of the job for tools with mlxtend's interface, which derive every consequent."""
    itemsets.to_pickle("itemsets")
    yield len(itemsets)
    if confidence:
        rules = derive_rules(itemsets, min_threshold=confidence)
        rules = rules[rules["consequents"].map(len) == 1]
        rules.to_pickle("rules")
        yield len(rules)
