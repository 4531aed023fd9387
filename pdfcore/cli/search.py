"""Finds a phrase in a document, whatever its case, spacing and line ends, and prints the page and boxes of each match.

The text format has a line for each match: the page counted from 1, the boxes as x0,y0,x1,y1, and the text, with tabs
between them. The exit code is 0 also if nothing is found.

examples:
  pdfcore search report.pdf "net income"
  pdfcore search invoice.pdf --regex "INV-[0-9]+" --format json
  pdfcore search scan.pdf "due date" --ocr auto
"""

import argparse

from pdfcore.cli import conversion, options
from pdfcore.cli.job import Job
from pdfcore.cli.output import open_output
from pdfcore.cli.report import UsageError, report_warnings
from pdfcore.errors import PdfWarning
from pdfcore.json_values import SCHEMA_VERSION, to_json
from pdfcore.pipeline.open import Input
from pdfcore.search.match import Match
from pdfcore.search.pages import PARTS, PageSearch
from pdfcore.search.query import Query


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser, "a document")
    parser.usage = "%(prog)s [options] FILE TEXT"
    parser.add_argument("text", metavar="TEXT", help="the phrase to find")
    parser.add_argument("--regex", action="store_true", help="TEXT is a regular expression of Python's")
    parser.add_argument("--case", action="store_true", help="upper and lower case differ")
    options.add_output(parser)
    options.add_pages(parser)
    parser.add_argument(
        "--format",
        choices=["text", "json"],
        default=options.DefaultFormat("text"),
        help="(default: json if the output's name ends in .json, and otherwise text)",
    )
    options.add_threads(parser)
    conversion.add_ocr(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        query = Query(arguments.text, arguments.regex, arguments.case)
    except ValueError as error:
        raise UsageError(str(error)) from None
    form = options.chosen_format(arguments, {".json": "json"})
    with options.open_input(arguments) as opened, open_output(arguments) as output:
        is_plain = opened.has_pages and arguments.ocr == "off"
        matches, warnings = _in_pages(arguments, opened, query) if is_plain else _in_blocks(arguments, opened)
        if form == "json":
            found = [match.to_dict() for match in matches]
            output.write(to_json({"schema_version": SCHEMA_VERSION, "matches": found, "warnings": warnings}) + "\n")
        else:
            output.writelines(map(_line, matches))
    return report_warnings(arguments.file, warnings)


def _in_pages(arguments: argparse.Namespace, opened: Input, query: Query) -> tuple[list[Match], list[PdfWarning]]:
    with Job(arguments, PARTS, in_order=True, pictures=True, opened=opened) as job:
        search = PageSearch(job.loop.reader, query, job.loop.deadline)
        for _ in job.pages(lambda page: search.add(page.data)):
            pass
        return search.matches, job.warnings


def _in_blocks(arguments: argparse.Namespace, opened: Input) -> tuple[list[Match], list[PdfWarning]]:
    from pdfcore.export.conversion import convert_input, require_a_page

    chosen = conversion.chosen(arguments)._replace(on_page_error="skip")
    result = convert_input(opened, chosen, options.page_choice(arguments), None)
    require_a_page(result)
    return result.search(arguments.text, regex=arguments.regex, case=arguments.case), result.warnings


def _line(match: Match) -> str:
    boxes = (
        ("" if page == match.page_number else f"{page + 1}:") + ",".join(f"{side:.1f}" for side in box)
        for page, box in zip(match.box_pages, match.boxes, strict=True)
    )
    return f"{match.page_number + 1}\t{' '.join(boxes)}\t{' '.join(match.text.split())}\n"
