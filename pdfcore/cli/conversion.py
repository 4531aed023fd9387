"""The arguments of the commands that convert: the fields of `Options`, and the cache."""

import argparse

from pdfcore.cli.report import UsageError
from pdfcore.export.options import OptionArguments, Options


def add_conversion(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("conversion")
    ratio = Options().heading_ratio
    about = f"how much larger than the body a heading is; 0 finds none (default: {ratio})"
    group.add_argument("--heading-ratio", type=float, default=ratio, metavar="X", help=about)
    group.add_argument("--no-tables", dest="tables", action="store_false", help="read tables as paragraphs")
    group.add_argument("--no-figures", dest="figures", action="store_false", help="do not mark figures")
    group.add_argument("--furniture", action="store_true", help="keep running headers, footers and page numbers")
    group.add_argument("--hidden-text", action="store_true", help="keep text that the page does not show")
    group.add_argument("--page-separators", action="store_true", help="write --- between pages")
    group.add_argument("--cache", metavar="FOLDER", help="keep results here, and use those that are there")


def chosen(arguments: argparse.Namespace) -> OptionArguments:
    options = OptionArguments(
        heading_ratio=arguments.heading_ratio,
        tables=arguments.tables,
        figures=arguments.figures,
        furniture=arguments.furniture,
        hidden_text=arguments.hidden_text,
        page_separators=arguments.page_separators,
    )
    try:
        Options(**options).validate()
    except ValueError as error:
        raise UsageError(str(error)) from None
    return options
