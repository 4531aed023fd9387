"""Converts a document to Markdown, to plain text, or to chunks for retrieval as JSON Lines.

examples:
  pdfcore export report.pdf -o report.md
  pdfcore export report.pdf --format chunks --max-tokens 256 --overlap 32
  pdfcore export damaged.pdf --on-page-error skip
  pdfcore export scan.pdf --ocr auto --engine tesseract --ocr-language de
"""

import argparse
import sys

from pdfcore.cli import chunking, conversion, options
from pdfcore.cli.output import open_output
from pdfcore.cli.report import report_warnings
from pdfcore.export.conversion import convert_input, require_a_page
from pdfcore.json_values import SCHEMA_VERSION, to_json


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser, "a document")
    options.add_output(parser)
    options.add_pages(parser)
    parser.add_argument("--format", choices=["markdown", "text", "chunks"], default="markdown")
    parser.add_argument("--images", dest="image_folder", metavar="FOLDER", help="write the pictures of figures here")
    parser.add_argument("--metrics", action="store_true", help="print counts and times to stderr, as JSON")
    conversion.add_conversion(parser)
    chunking.add_chunking(parser)


def run(arguments: argparse.Namespace) -> int:
    chunker, chosen = chunking.chunker(arguments), conversion.chosen(arguments)
    with options.open_input(arguments) as opened, open_output(arguments) as output:
        result = convert_input(opened, chosen, options.page_choice(arguments), arguments.cache)
        require_a_page(result)
        if arguments.format == "chunks":
            name = None if arguments.file == "-" else arguments.file
            output.writelines(to_json(chunk.to_dict()) + "\n" for chunk in chunker.split(result, name))
        elif arguments.format == "markdown":
            output.write(result.markdown)
        elif text := result.text:
            output.write(text + "\n")
    if arguments.metrics:
        print(to_json({"schema_version": SCHEMA_VERSION, **result.stats._asdict()}), file=sys.stderr)
    return report_warnings(arguments.file, result.warnings)
