"""The arguments of the commands that convert: the fields of `Options`, and the cache."""

import argparse
from typing import get_args

from pdfcore.cli import settings
from pdfcore.cli.options import add_threads, positive_number
from pdfcore.cli.report import UsageError
from pdfcore.pipeline.options import OPTION_NAMES, OcrMode, OnPageError, Options

_DEFAULTS = Options()


def add_conversion(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("conversion")
    ratio = _DEFAULTS.heading_ratio
    about = f"how much larger than the body a heading is; 0 finds none (default: {ratio})"
    group.add_argument("--heading-ratio", type=float, default=ratio, metavar="X", help=about)
    group.add_argument("--no-tables", dest="tables", action="store_false", help="read tables as paragraphs")
    group.add_argument("--no-figures", dest="figures", action="store_false", help="do not mark figures")
    group.add_argument(
        "--no-formulas", dest="formulas", action="store_false", help="write formulas as their characters"
    )
    group.add_argument("--furniture", action="store_true", help="keep running headers, footers and page numbers")
    group.add_argument("--hidden-text", action="store_true", help="keep text that the page does not show")
    group.add_argument("--page-separators", action="store_true", help="write --- between pages")
    group.add_argument(
        "--page-marker",
        dest="page_separators",
        default=False,
        metavar="TEXT",
        help="write this before each page, with its number for {page}: '<!-- page {page} -->'",
    )
    group.add_argument("--paged", action="store_true", help="have LibreOffice lay out Office files on pages")
    settings.add_layout_params(group)
    settings.add_table_settings(group)
    group.add_argument(
        "--on-page-error",
        choices=get_args(OnPageError),
        default=_DEFAULTS.on_page_error,
        help="skip: leave out a page that cannot be read, and end with 3 (default: raise, which fails the document)",
    )
    group.add_argument("--cache", metavar="FOLDER", help="keep results here, and use those that are there")
    add_threads(group)
    add_ocr(parser)


def add_ocr(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("OCR")
    modes, about = get_args(OcrMode), "auto: on the pages that need it (default: off)"
    group.add_argument("--ocr", choices=modes, default=_DEFAULTS.ocr, help=about)
    group.add_argument(
        "--engine", "--ocr-engine", metavar="NAME", help="rapidocr (default), tesseract or a server's URL"
    )
    group.add_argument("--ocr-language", metavar="CODE", help="such as de; Tesseract also takes deu+eng")
    group.add_argument("--ocr-figures", action="store_true", help="also read the pictures on pages of text")
    group.add_argument("--ocr-dpi", type=positive_number, metavar="DPI", help="(default: from 200 to 300)")
    group.add_argument("--model-directory", metavar="FOLDER", help="other models for the engine")
    group.add_argument("--offline", action="store_true", help="never download a model")


def chosen(arguments: argparse.Namespace) -> Options:
    """The options that the command has flags for. Each flag is stored under the name of its option."""
    options = Options(**{name: value for name, value in vars(arguments).items() if name in OPTION_NAMES})
    try:
        options.validate()
    except ValueError as error:
        raise UsageError(str(error)) from None
    return options
