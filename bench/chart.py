"""Draws the pages per second of each reader, with a dot for each file, from the JSON that `make bench SAVE=` writes."""

import argparse
import json
from itertools import cycle
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

# From the Okabe-Ito palette, whose colours stay apart for colour-blind readers.
_COLORS = ["#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7"]
_SPREAD = 0.25  # of a row, over which its dots are scattered so that they do not hide each other
_GOLDEN = 0.618  # its multiples scatter evenly


def speeds(files: list[dict[str, Any]], reader: str) -> list[float]:
    """Pages per second, for the files that the reader could read."""
    timed = [(file["pages"], file["readers"][reader]["seconds"]) for file in files]
    return [pages / seconds for pages, seconds in timed if pages and seconds]


def draw(run: dict[str, Any]) -> Figure:
    files = run["files"]
    rows = {reader: found for reader in files[0]["readers"] if (found := speeds(files, reader))}
    readers = sorted(rows, key=lambda reader: -geometric_mean(rows[reader]))
    figure = Figure(figsize=(8, 0.8 + 0.55 * len(readers)), layout="constrained")
    axes = figure.subplots()
    for row, (reader, color) in enumerate(zip(readers, cycle(_COLORS))):
        found, mean = rows[reader], geometric_mean(rows[reader])
        heights = [row + _SPREAD * (2 * (place * _GOLDEN % 1) - 1) for place in range(len(found))]
        axes.scatter(found, heights, s=9, color=color, alpha=0.55, linewidths=0, zorder=2)
        axes.vlines(mean, row - 0.38, row + 0.38, color="black", zorder=3)
    axes.set_yticks(range(len(readers)), [f"{reader}\n{geometric_mean(rows[reader]):,.0f}" for reader in readers])
    axes.set_xscale("log")
    axes.set_xlabel(f"{run['job']}: pages per second on one core, for {len(files)} files, and the geometric mean")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.invert_yaxis()
    axes.grid(axis="x", color="#dddddd")
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path, help="the JSON file")
    parser.add_argument("chart", type=Path, help="the SVG file to write")
    options = parser.parse_args()
    # The salt and the missing date make the same figures give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "pdfcore", "svg.fonttype": "none", "text.parse_math": False}):
        draw(json.loads(options.figures.read_bytes())).savefig(options.chart, metadata={"Date": None})


if __name__ == "__main__":
    main()
