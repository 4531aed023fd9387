"""Prints the tables of a PDF, with a blank line between them. A table that runs over pages comes out as one.

examples:
  pdfcore tables report.pdf --pages 4-9 -o figures.csv
  pdfcore tables report.pdf -o figures.xlsx --numbers
  pdfcore tables scan.pdf --ocr auto --format json
  pdfcore tables statement.pdf --columns 40,120,380,460,560
"""

import argparse
from collections.abc import Callable, Iterable, Iterator

from pdfcore._native.content import TABLES
from pdfcore.cli import conversion, options, settings
from pdfcore.cli.job import Job
from pdfcore.cli.output import open_binary, open_output
from pdfcore.cli.report import UsageError, say
from pdfcore.json_values import SCHEMA_VERSION, to_json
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
_BY_SUFFIX = {".csv": "csv", ".md": "markdown", ".html": "html", ".htm": "html", ".json": "json", ".xlsx": "xlsx"}


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser)
    options.add_pages(parser)
    about = "(default: by the output's name, and otherwise csv)"
    parser.add_argument(
        "--format", choices=[*_FORMATS, "json", "xlsx"], default=options.DefaultFormat("csv"), help=about
    )
    parser.add_argument("--numbers", action="store_true", help="in XLSX, write amounts as numbers and not as text")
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
    options.add_threads(parser)
    conversion.add_ocr(parser)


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


def _write(tables: Iterable[Table], form: str, arguments: argparse.Namespace) -> None:
    if form == "xlsx":
        from pdfcore.export.workbook import write_workbook

        with open_binary(arguments.output, arguments.file) as file:
            write_workbook(tables, file, numbers=arguments.numbers)
        return
    with open_output(arguments) as output:
        if form == "json":
            found = [table.to_dict() for table in tables]
            output.write(to_json({"schema_version": SCHEMA_VERSION, "tables": found}) + "\n")
        else:
            for number, table in enumerate(tables):
                output.write(("\n" if number else "") + _FORMATS[form](table))


def run(arguments: argparse.Namespace) -> int:
    chosen, form = _chosen_settings(arguments), options.chosen_format(arguments, _BY_SUFFIX)
    if arguments.numbers and form != "xlsx":
        raise UsageError("--numbers is for XLSX; the other formats hold text")
    if form == "xlsx" and arguments.output is None:
        raise UsageError("XLSX is no text: name a file with -o, or give -o - for standard output")
    reading = conversion.chosen(arguments)._replace(on_page_error="skip")
    count = 0

    def read(page: LoadedPage) -> PageParts:
        return page_parts(page.data, find_tables(page.data, job.loop.deadline, chosen, job.loop.reader))

    def tables() -> Iterator[Table]:
        nonlocal count
        pages = (parts for _, parts in job.pages(read) if parts)
        for table in (table for parts in pages for table in parts.tables) if arguments.no_join else join_tables(pages):
            count += 1
            yield table

    with Job(arguments, TABLES, pictures=reading.ocr != "off", chosen=reading) as job:
        _write(tables(), form, arguments)
    if not count:
        say("no tables were found")
    return job.finish()
