"""Prints a PDF as JSON: its metadata, its outline, and for each page the text, blocks, words and geometry.

Pages are written as they are read, so memory stays flat. In the JSON they count from 0, and boxes are
[x0, y0, x1, y1] in points from the page's top-left corner.

examples:
  pdfcore dump report.pdf -o report.json
  pdfcore dump report.pdf --format jsonl --detail chars --pages 2
"""

import argparse
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TextIO

from pdfcore.cli import options
from pdfcore.cli.job import Job
from pdfcore.cli.output import open_output
from pdfcore.cli.text import write_text
from pdfcore.json_values import SCHEMA_VERSION, to_json
from pdfcore.page import Page

# Each member of the JSON is the attribute of that name.
_DOCUMENT_PARTS = ("metadata", "toc", "form_fields", "attachments")
_FRAME = ("label", "width", "height", "rotation")
_TEXT_PARTS = {
    "lines": ("blocks", "text_lines"),
    "words": ("blocks", "text_lines", "words"),
    "chars": ("blocks", "text_lines", "words", "spans", "chars"),
}
_OTHER_PARTS = ("lines", "rects", "curves", "images", "links", "annotations")


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser)
    options.add_pages(parser)
    parser.add_argument(
        "--format",
        choices=["json", "jsonl", "text", "markdown"],
        default="json",
        help="jsonl has one line for each page, and nothing else (default: json)",
    )
    parser.add_argument(
        "--detail",
        choices=list(_TEXT_PARTS),
        default="words",
        help="the smallest pieces of text that the JSON lists; chars brings spans too (default: words)",
    )


def run(arguments: argparse.Namespace) -> int:
    with Job(arguments) as job, open_output(arguments) as output:
        job.watch_for_scans()
        if arguments.format == "text":
            write_text(job, output)
        elif arguments.format == "markdown":
            output.write(_markdown(job))
        elif arguments.format == "jsonl":
            for page in _pages(job, arguments.detail):
                output.write(f'{{"schema_version":{SCHEMA_VERSION},{page}}}\n')
        else:
            _write_json(job, output, arguments.detail)
    return job.finish()


def _markdown(job: Job) -> str:
    """Not streamed, as a heading's level depends on the other pages."""
    from pdfcore.export.conversion import build_result
    from pdfcore.pipeline.content import Content
    from pdfcore.pipeline.options import Options
    from pdfcore.pipeline.pdf import read_pages

    readable = [index for index, text in job.pages(Page.extract_text) if text is not None]
    pages = read_pages(job.document, readable, Options(), in_full=False)
    return build_result(Content(pages, {}), Options()).markdown


def _write_json(job: Job, output: TextIO, detail: str) -> None:
    parts = {name: job.part(f"{name}_failed", partial(getattr, job.document, name)) for name in _DOCUMENT_PARTS}
    # Held back until a page is read, so that a document without a readable page gives no output at all.
    opening = f'{{"schema_version":{SCHEMA_VERSION},{_members(parts)},"pages":[\n'
    separator = ""
    for page in _pages(job, detail):
        output.write(f"{opening}{separator}{{{page}}}")
        opening, separator = "", ",\n"
    output.write(f"{opening}\n],{_members({'warnings': job.warnings})}}}\n")


def _pages(job: Job, detail: str) -> Iterator[str]:
    """The members of each page's object. A page that failed has the same ones, empty, and its `error`."""
    lists = _TEXT_PARTS[detail] + _OTHER_PARTS

    def read(page: Page) -> dict[str, object]:
        text = page.extract_text()
        parts = {
            name: job.part(f"{name}_failed", partial(getattr, page, name), page.page_number) for name in _FRAME + lists
        }
        return {"text": text, **parts}

    empty = {"text": "", **dict.fromkeys(_FRAME), **dict.fromkeys(lists, ())}
    for index, page in job.pages(read):
        yield _members({"page_number": index, **(page or {**empty, "error": job.failed_pages[index]})})


def _members(values: Mapping[str, object]) -> str:
    """The inside of a JSON object, so that more can follow in it."""
    return to_json(dict(values))[1:-1]
