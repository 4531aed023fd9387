"""Converts a document to Markdown, to plain text, to its blocks as JSON, or to chunks for retrieval as JSON Lines.

examples:
  pdfcore export report.pdf -o report.md
  pdfcore export report.pdf --format chunks --max-tokens 256 --overlap 32
  pdfcore export damaged.pdf --on-page-error skip
  pdfcore export scan.pdf --ocr auto --engine tesseract --ocr-language de
"""

import argparse
import sys
from collections import defaultdict

from pdfcore.blocks import marked_text
from pdfcore.cli import chunking, conversion, options
from pdfcore.cli.output import open_output
from pdfcore.cli.report import report_warnings
from pdfcore.export.conversion import convert_input, require_a_page
from pdfcore.json_values import SCHEMA_VERSION, to_json
from pdfcore.pipeline.result import Result

_BY_SUFFIX = {".md": "markdown", ".txt": "text", ".json": "json", ".jsonl": "chunks"}


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser, "a document")
    options.add_output(parser)
    options.add_pages(parser)
    parser.add_argument(
        "--format",
        choices=["markdown", "text", "json", "chunks"],
        default=options.DefaultFormat("markdown"),
        help="(default: by the output's name, .txt, .json or .jsonl, and otherwise markdown)",
    )
    parser.add_argument("--images", dest="image_folder", metavar="FOLDER", help="write the pictures of figures here")
    parser.add_argument("--metrics", action="store_true", help="print counts, times and what was left out to stderr")
    conversion.add_conversion(parser)
    chunking.add_chunking(parser)


def _metrics(result: Result) -> dict[str, object]:
    """Returns the counts and times, and each text that was left out, with its pages."""
    stats = result.stats
    pages: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for block in result.left_out:
        pages["hidden" if block.hidden else "furniture", marked_text(block)].append(block.page_number)
    return {
        "schema_version": SCHEMA_VERSION,
        **stats._asdict(),
        "furniture_words": stats.furniture_words,
        "hidden_words": stats.hidden_words,
        "left_out": [{"reason": reason, "text": text, "pages": found} for (reason, text), found in pages.items()],
    }


def _blocks(result: Result) -> dict[str, object]:
    return {
        "schema_version": SCHEMA_VERSION,
        "metadata": dict(result.metadata),
        "blocks": result.blocks,
        "warnings": result.warnings,
    }


def run(arguments: argparse.Namespace) -> int:
    chunker, chosen = chunking.chunker(arguments), conversion.chosen(arguments)
    form = options.chosen_format(arguments, _BY_SUFFIX)
    with options.open_input(arguments) as opened, open_output(arguments) as output:
        result = convert_input(opened, chosen, options.page_choice(arguments), arguments.cache)
        require_a_page(result)
        if form == "chunks":
            name = None if arguments.file == "-" else arguments.file
            output.writelines(
                to_json(chunk.to_dict()) + "\n" for chunk in chunker._split(result, name, opened.output_budget())
            )
        elif form == "json":
            output.write(to_json(_blocks(result), opened.limits) + "\n")
        elif form == "markdown":
            output.write(result.markdown)
        elif text := result.text:
            output.write(text + "\n")
    if arguments.metrics:
        print(to_json(_metrics(result)), file=sys.stderr)
    return report_warnings(arguments.file, result.warnings)
