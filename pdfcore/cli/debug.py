"""Saves a picture of each page with boxes around what pdfcore found, and prints the paths.

Blocks are numbered in reading order. It needs the extra "images", and "render" to show the page under the boxes.

examples:
  pdfcore debug report.pdf -o overlays
  pdfcore debug report.pdf --pages 2 --show tables -o tables.png
  pdfcore debug report.pdf --pages 2 --search "net income" -o quote.png
"""

import argparse
from functools import cache

from pdfcore.cli.pictures import add_picture_options, save_pictures
from pdfcore.debug import VisualDebugger

_LAYERS = ["all", "blocks", "text_lines", "words", "chars", "tables", "lines", "rects", "images"]


def configure(parser: argparse.ArgumentParser) -> None:
    add_picture_options(parser)
    parser.add_argument("--show", choices=_LAYERS, default="all", help="what to draw (default: all)")
    parser.add_argument("--search", metavar="TEXT", help="highlight this phrase, and draw nothing else")


def run(arguments: argparse.Namespace) -> int:
    if arguments.search is not None:
        matches = cache(lambda document: document.search(arguments.search))  # a phrase may run over pages
        return save_pictures(
            arguments, lambda page: VisualDebugger(page).draw_matches(matches(page.document), arguments.dpi), "-matches"
        )
    draw = getattr(VisualDebugger, f"draw_{arguments.show}")
    return save_pictures(arguments, lambda page: draw(VisualDebugger(page), arguments.dpi), f"-{arguments.show}")
