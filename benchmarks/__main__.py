"""Run the benchmarks. Each section prints a Markdown table, a row at a time."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks import builds, cold, peers, spark, ways
from benchmarks.workbench import Workbench

# The last two start a Spark session in this process, which would take memory from the others.
SECTIONS = {"cold": cold, "peers": peers, "ways": ways, "spark": spark, "builds": builds}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog="\n".join(f"rows of {name}: {' '.join(s.ROWS)}" for name, s in SECTIONS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("section", nargs="?", choices=SECTIONS, help="default: all")
    add("--only", nargs="+", action="extend", metavar="ROW", help="default: all")
    add("--tools", nargs="+", choices=peers.TOOLS, default=peers.TOOLS, help="for peers and spark")
    add("--engine", choices=["duckdb", "spark"], default="duckdb", help="for builds")
    add("--seconds", type=float, default=600, help="time limit of a new process (%(default)s)")
    add("--gigabytes", type=float, default=12, help="its memory limit (%(default)s)")
    options = parser.parse_args()
    sections = {name: s for name, s in SECTIONS.items() if options.section in (None, name)}
    known = dict.fromkeys(row for section in sections.values() for row in section.ROWS)
    if unknown := [row for row in options.only or [] if row not in known]:
        parser.error(f"no such row: {' '.join(unknown)}. The rows are: {' '.join(known)}")

    with tempfile.TemporaryDirectory(prefix="basketry-bench-") as folder:
        bench = Workbench(
            Path(folder), options.tools, options.engine, options.seconds, options.gigabytes
        )
        for name, section in sections.items():
            if rows := [row for row in options.only or section.ROWS if row in section.ROWS]:
                print(f"\n## {name}\n", flush=True)
                section.run(bench, rows)
    if bench.faults:
        sys.exit(f"{bench.faults} of the runs failed or disagreed: see above.")


if __name__ == "__main__":
    main()
