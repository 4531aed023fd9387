"""Saves a picture of each page, and prints the paths. It needs the extra "render".

examples:
  pdfcore render report.pdf -o pages
  pdfcore render report.pdf --pages 1 --dpi 300 -o cover.png
"""

import argparse

from pdfcore.cli.pictures import add_picture_options, save_pictures


def configure(parser: argparse.ArgumentParser) -> None:
    add_picture_options(parser)


def run(arguments: argparse.Namespace) -> int:
    return save_pictures(arguments, lambda page: page.render(arguments.dpi))
