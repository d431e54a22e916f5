"""The chart of the benchmark page."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from benchmarks.warehouse import ROOT

CHART = ROOT / "docs" / "benchmarks.png"


def draw(figures: Mapping[str, Mapping[str, Sequence[float | str]]], titles: Sequence[str]) -> None:
    """A row of panels for each data set, and a bar for each tool. Text stands for a stopped run."""
    chart = Figure(figsize=(10, 1.6 * len(figures) + 0.4), layout="constrained")
    rows = chart.subplots(len(figures), len(titles), sharey=True, squeeze=False)
    for panels, (name, tools) in zip(rows, figures.items(), strict=True):
        panels[0].set_ylabel(name, fontweight="bold", fontsize=9)
        for panel, values in zip(panels, zip(*tools.values(), strict=True), strict=True):
            bars = panel.barh(
                list(tools),
                [0 if isinstance(value, str) else value for value in values],
                color=["#1f6feb" if tool == "basketry" else "#adb5bd" for tool in tools],
            )
            labels = [value if isinstance(value, str) else f"{value:.1f}" for value in values]
            panel.bar_label(bars, labels, padding=3, fontsize=9)
            panel.margins(x=0.2)
            panel.set_xticks([])
            panel.spines[["top", "right", "bottom"]].set_visible(False)
    for panel, title in zip(rows[0], titles, strict=True):
        panel.set_title(title, loc="left", fontsize=11)
    rows[0][0].invert_yaxis()
    chart.savefig(CHART, dpi=110)
