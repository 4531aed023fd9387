"""Prints the tables of a PDF, with a blank line between them. A table that runs over pages comes out as one.

examples:
  pdfcore tables report.pdf --pages 4-9 -o figures.csv
  pdfcore tables report.pdf --format markdown
  pdfcore tables statement.pdf --columns 40,120,380,460,560
"""

import argparse
from collections.abc import Callable

from pdfcore._native.content import TABLES
from pdfcore.cli import options
from pdfcore.cli.job import Job
from pdfcore.cli.output import open_output
from pdfcore.cli.report import say
from pdfcore.layout.tables.finder import find_tables
from pdfcore.layout.tables.joining import PageParts, join_tables, page_parts
from pdfcore.layout.tables.settings import STRATEGIES, TableSettings
from pdfcore.page import Page
from pdfcore.table import Table

_FORMATS: dict[str, Callable[[Table], str]] = {
    "csv": Table.to_csv,
    "markdown": lambda table: table.to_markdown() + "\n",
    "html": lambda table: table.to_html() + "\n",
}


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser)
    options.add_pages(parser)
    parser.add_argument("--format", choices=_FORMATS, default="csv", help="(default: csv)")
    parser.add_argument("--no-join", action="store_true", help="keep the parts of a table on each page apart")
    parser.add_argument(
        "--strategy",
        choices=[strategy for strategy in STRATEGIES if strategy != "explicit"],
        default="auto",
        help="what parts rows and columns (default: auto)",
    )
    parser.add_argument(
        "--columns",
        type=_places,
        default=(),
        metavar="X,X,...",
        help="the borders of the columns, in points from the left",
    )


def _places(text: str) -> tuple[float, ...]:
    try:
        places = tuple(map(float, text.split(",")))
        TableSettings("explicit", explicit_vertical_lines=places).validate()
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not two or more numbers, such as 40,120,560") from None
    return places


def run(arguments: argparse.Namespace) -> int:
    settings = TableSettings(
        "explicit" if arguments.columns else arguments.strategy, arguments.strategy, arguments.columns
    )

    def read(page: Page) -> PageParts:
        data = page._read(TABLES)
        return page_parts(data, find_tables(data, page._reader.handle.deadline(), settings, page._reader))

    count = 0
    with Job(arguments) as job, open_output(arguments) as output:
        job.watch_for_scans()
        pages = (parts for _, parts in job.pages(read) if parts)
        tables = (table for parts in pages for table in parts.tables) if arguments.no_join else join_tables(pages)
        for count, table in enumerate(tables, 1):
            output.write(("\n" if count > 1 else "") + _FORMATS[arguments.format](table))
    if not count:
        say("no tables were found")
    return job.finish()
