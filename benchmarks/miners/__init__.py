"""The same job for each tool, as a program of its own: PROGRAM LINES.parquet SUPPORT FOLDER.

Each writes the frequent itemsets of every length to FOLDER and prints their number. It then does
the same for the rules that have one consequent item and a confidence of at least CONFIDENCE.
"""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

CONFIDENCE = 0.5

# FPGrowth needs the deep stack, and is about twice as fast with this collector as with the default.
JAVA_OPTIONS = "-Xss64m -XX:+UseParallelGC"
DRIVER = {"spark.driver.memory": "8g"}


def main(mine: Callable[[Path, float, Path], Iterator[int]]) -> None:
    lines, support, folder = sys.argv[1:4]
    for count in mine(Path(lines), float(support), Path(folder)):
        print(count, flush=True)
