"""Prints the tables of a PDF, with a blank line between them. A table that runs over pages comes out as one.

examples:
  pdfcore tables report.pdf --pages 4-9 -o figures.csv
  pdfcore tables report.pdf --format markdown
  pdfcore tables statement.pdf --columns 40,120,380,460,560
"""

import argparse
from collections.abc import Callable

from pdfcore._native.content import TABLES
from pdfcore.cli import options, settings
from pdfcore.cli.job import Job
from pdfcore.cli.output import open_output
from pdfcore.cli.report import say
from pdfcore.layout.params import STRATEGIES, TableSettings
from pdfcore.layout.tables.finder import find_tables
from pdfcore.layout.tables.joining import PageParts, join_tables, page_parts
from pdfcore.pipeline.loaded_page import LoadedPage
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
    settings.add_table_settings(parser)
    settings.add_layout_params(parser)


def _places(text: str) -> tuple[float, ...]:
    try:
        places = tuple(map(float, text.split(",")))
        TableSettings("explicit", explicit_vertical_lines=places).validate()
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not two or more numbers, such as 40,120,560") from None
    return places


def _chosen_settings(arguments: argparse.Namespace) -> TableSettings:
    """Returns the settings. `--strategy` and `--columns` are short forms, and win over `--table-settings`."""
    chosen: TableSettings = arguments.table_settings or TableSettings()
    if arguments.strategy != "auto":
        strategies = {"vertical_strategy": arguments.strategy, "horizontal_strategy": arguments.strategy}
        chosen = chosen._replace(**strategies, explicit_vertical_lines=(), explicit_horizontal_lines=())
    if arguments.columns:
        chosen = chosen._replace(vertical_strategy="explicit", explicit_vertical_lines=arguments.columns)
    return chosen


def run(arguments: argparse.Namespace) -> int:
    chosen = _chosen_settings(arguments)

    def read(page: LoadedPage) -> PageParts:
        return page_parts(page.data, find_tables(page.data, job.loop.deadline, chosen, job.loop.reader))

    count = 0
    with Job(arguments, TABLES) as job, open_output(arguments) as output:
        pages = (parts for _, parts in job.pages(read) if parts)
        tables = (table for parts in pages for table in parts.tables) if arguments.no_join else join_tables(pages)
        for count, table in enumerate(tables, 1):
            output.write(("\n" if count > 1 else "") + _FORMATS[arguments.format](table))
    if not count:
        say("no tables were found")
    return job.finish()
