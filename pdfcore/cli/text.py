"""Prints the text of a PDF in reading order, with a blank line between blocks and between pages.

examples:
  pdfcore text report.pdf --pages 1-3
  pdfcore text statement.pdf --layout -o statement.txt
"""

import argparse
from typing import TextIO

from pdfcore.cli import options
from pdfcore.cli.job import Job
from pdfcore.cli.output import open_output


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser)
    options.add_pages(parser)
    parser.add_argument("--layout", action="store_true", help="keep the text where it stands, with spaces")


def run(arguments: argparse.Namespace) -> int:
    with Job(arguments) as job, open_output(arguments) as output:
        job.watch_for_scans()
        write_text(job, output, arguments.layout)
    return job.finish()


def write_text(job: Job, output: TextIO, layout: bool = False) -> None:
    gap = ""
    for _, text in job.pages(lambda page: page.extract_text(layout)):
        if text:
            output.write(f"{gap}{text}\n")
            gap = "\n"
