"""Draws the pages per second of each reader on each file, from the JSON that `make bench SAVE=` writes."""

import argparse
import json
from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

# From the Okabe-Ito palette, whose colours stay apart for colour-blind readers.
_COLORS = ["#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7"]
_MARKERS = "osD^v"


def speed(file: dict[str, Any], reader: str) -> float:
    """Not a number, and so not drawn, where the reader failed."""
    seconds = file["readers"][reader]["seconds"]
    return float(file["pages"] / seconds) if file["pages"] and seconds else float("nan")


def draw(run: dict[str, Any]) -> Figure:
    files = run["files"]
    figure = Figure(figsize=(8, 1.4 + 0.3 * len(files)), layout="constrained")
    axes = figure.subplots()
    names = [Path(file["name"]).stem for file in files]
    for reader, color, marker in zip(files[0]["readers"], cycle(_COLORS), cycle(_MARKERS)):
        axes.scatter([speed(file, reader) for file in files], names, color=color, marker=marker, label=reader, zorder=2)
    axes.set_xscale("log")
    axes.set_xlabel(f"{run['job']}: pages per second on one core (logarithmic scale)")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.margins(y=0.5 / len(files))
    axes.invert_yaxis()
    axes.grid(color="#dddddd")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=len(_COLORS), frameon=False)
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
