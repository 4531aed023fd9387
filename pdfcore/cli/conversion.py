"""The arguments of the commands that convert: the fields of `Options`, and the cache."""

import argparse
from typing import Any, cast

from pdfcore.cli.options import positive_number
from pdfcore.cli.report import UsageError
from pdfcore.pipeline.options import OptionArguments, Options

_LAYOUT_OPTIONS = ("heading_ratio", "tables", "figures", "furniture", "hidden_text", "page_separators", "paged")
_OCR_OPTIONS = ("ocr", "engine", "ocr_language", "ocr_figures", "ocr_dpi", "model_directory", "offline")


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
    group.add_argument("--paged", action="store_true", help="have LibreOffice lay out Office files on pages")
    group.add_argument("--cache", metavar="FOLDER", help="keep results here, and use those that are there")
    add_ocr(parser)


def add_ocr(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("OCR")
    modes = ["off", "auto", "force"]
    group.add_argument("--ocr", choices=modes, default="off", help="auto: on the pages that need it (default: off)")
    group.add_argument(
        "--engine", "--ocr-engine", metavar="NAME", help="rapidocr (default), tesseract or a server's URL"
    )
    group.add_argument("--ocr-language", metavar="CODE", help="such as de; Tesseract also takes deu+eng")
    group.add_argument("--ocr-figures", action="store_true", help="also read the pictures on pages of text")
    group.add_argument("--ocr-dpi", type=positive_number, metavar="DPI", help="(default: from 200 to 300)")
    group.add_argument("--model-directory", metavar="FOLDER", help="other models for the engine")
    group.add_argument("--offline", action="store_true", help="never download a model")


def chosen(arguments: argparse.Namespace) -> OptionArguments:
    return cast(OptionArguments, _checked(arguments, _LAYOUT_OPTIONS + _OCR_OPTIONS))


def chosen_ocr(arguments: argparse.Namespace) -> dict[str, Any]:
    return _checked(arguments, _OCR_OPTIONS)


def _checked(arguments: argparse.Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    options = {name: getattr(arguments, name) for name in names}
    try:
        Options(**options).validate()
    except ValueError as error:
        raise UsageError(str(error)) from None
    return options
