"""Run the benchmarks: python -m benchmarks [SECTION ...]. Each prints a Markdown table."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import cold_start, features, itemsets, peers, shapes
from benchmarks.workbench import Workbench

SECTIONS = {
    "itemsets": itemsets.against_fpgrowth,
    "pruning": itemsets.pruned_against_direct,
    "statistics": features.statistics,
    "scoring": features.scoring,
    "features": features.each_feature,
    "scale": shapes.scale,
    "skew": shapes.skew,
    "cold": cold_start.against_trivial_project,
    "ways": cold_start.each_way_in,
    "peers": peers.from_a_cold_start,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    parser.add_argument("--skip", action="append", default=[], help="a data set to leave out")
    arguments = parser.parse_args()
    sections = arguments.sections or list(SECTIONS)
    if unknown := set(sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory(prefix="basketry-bench-") as folder:
        bench = Workbench(Path(folder), arguments.skip)
        for section in sections:
            print(f"\n## {section}", flush=True)
            SECTIONS[section](bench)


if __name__ == "__main__":
    main()
