"""Prints the text of a document in reading order, with a blank line between blocks and between pages.

examples:
  pdfcore text report.pdf --pages 1-3
  pdfcore text statement.pdf --layout -o statement.txt
"""

import argparse
from typing import TextIO

from pdfcore.cli import options
from pdfcore.cli.job import Job
from pdfcore.cli.output import open_output
from pdfcore.cli.report import report_warnings
from pdfcore.pipeline.open import route
from pdfcore.sources import Source


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser, "a PDF, an Office file, a mail or a ZIP")
    options.add_output(parser)
    options.add_pages(parser)
    parser.add_argument("--layout", action="store_true", help="keep the text where it stands, with spaces")


def run(arguments: argparse.Namespace) -> int:
    source, is_other = route(options.source(arguments))
    if is_other:
        return _run_on_other_format(arguments, source)
    with Job(arguments, source, pictures=True) as job, open_output(arguments) as output:
        job.watch_for_scans()
        write_text(job, output, arguments.layout)
    return job.finish()


def _run_on_other_format(arguments: argparse.Namespace, source: Source) -> int:
    from pdfcore.export.extraction import read_text

    with open_output(arguments) as output:
        by_page = arguments.pages is not None
        text = read_text(source, by_page, arguments.layout, arguments.password, options.limits(arguments))
        pages = (text.pages[index] for index in options.page_indexes(arguments, len(text.pages)))
        output.write("\n".join(f"{page}\n" for page in pages if page))
    return report_warnings(arguments.file, text.warnings)


def write_text(job: Job, output: TextIO, layout: bool = False) -> None:
    gap = ""
    for _, text in job.pages(lambda page: page.extract_text(layout)):
        if text:
            output.write(f"{gap}{text}\n")
            gap = "\n"
