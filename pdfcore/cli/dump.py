"""Prints a PDF as JSON: its metadata, its outline, and for each page the text, blocks, words and geometry.

Pages are written as they are read, so memory stays flat. In the JSON they count from 0, and boxes are
[x0, y0, x1, y1] in points from the page's top-left corner.

examples:
  pdfcore dump report.pdf -o report.json
  pdfcore dump report.pdf --format jsonl --detail chars --pages 2
"""

import argparse
from typing import TextIO

from pdfcore.cli import options
from pdfcore.cli.job import Job
from pdfcore.cli.json_forms import DETAILS, SCHEMA_VERSION, page_form, plain, to_json
from pdfcore.cli.output import open_output
from pdfcore.cli.text import write_text


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser)
    options.add_pages(parser)
    parser.add_argument("--format", choices=["json", "text"], default="json")
    parser.add_argument("--detail", choices=DETAILS, default="words")


def run(arguments: argparse.Namespace) -> int:
    with Job(arguments) as job, open_output(arguments) as output:
        if arguments.format == "text":
            write_text(job, output)
        else:
            _write_json(job, output, arguments.detail)
    return job.finish()


def _write_json(job: Job, output: TextIO, detail: str) -> None:
    head = {"schema_version": SCHEMA_VERSION, "metadata": job.document.metadata, "toc": plain(job.document.toc)}
    before = to_json(head)[:-1] + ',"pages":[\n'
    for index, page in job.pages(lambda page: page_form(page, detail)):
        output.write(before + to_json(page or {"page_number": index}))
        before = ",\n"
    output.write(f'\n],"warnings":{to_json(plain(job.warnings))}}}\n')
