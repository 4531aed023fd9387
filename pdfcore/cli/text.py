"""Prints the text of a document in reading order, with a blank line between blocks and between pages.

examples:
  pdfcore text report.pdf --pages 1-3
  pdfcore text statement.pdf --layout -o statement.txt
"""

import argparse
from collections.abc import Iterable
from typing import TextIO

from pdfcore.cli import options, settings
from pdfcore.cli.job import Job, page_options
from pdfcore.cli.output import open_output
from pdfcore.cli.report import report_warnings
from pdfcore.pipeline.open import Input


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser, "a document")
    options.add_output(parser)
    options.add_pages(parser)
    parser.add_argument("--layout", action="store_true", help="keep the text where it stands, with spaces")
    settings.add_layout_params(parser)
    options.add_threads(parser)


def run(arguments: argparse.Namespace) -> int:
    with options.open_input(arguments) as opened:
        if not opened.has_pages:
            return _run_on_other_format(arguments, opened)
        with (
            Job(arguments, in_order=not arguments.layout, pictures=True, opened=opened) as job,
            open_output(arguments) as output,
        ):
            stream_text(job, output, arguments.layout)
    return job.finish()


def _run_on_other_format(arguments: argparse.Namespace, opened: Input) -> int:
    from pdfcore.export.text import text_request
    from pdfcore.pipeline.reading import read_input

    request = text_request(page_options(arguments), options.page_choice(arguments), arguments.layout)
    with open_output(arguments) as output:
        content = read_input(opened, request)
        _write((page.text for page in content.pages), output)
    return report_warnings(arguments.file, content.warnings)


def stream_text(job: Job, output: TextIO, layout: bool = False) -> None:
    """Writes each page as it is read, so that memory stays flat."""
    _write((text for _, text in job.pages(lambda page: page.plain_text(layout))), output)


def _write(pages: Iterable[str | None], output: TextIO) -> None:
    for place, text in enumerate(filter(None, pages)):
        output.write(f"\n{text}\n" if place else f"{text}\n")
