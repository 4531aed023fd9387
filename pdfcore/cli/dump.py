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

from pdfcore._native import content
from pdfcore.cli import options, settings
from pdfcore.cli.job import Job
from pdfcore.cli.output import open_output
from pdfcore.cli.report import with_options
from pdfcore.cli.text import stream_text
from pdfcore.json_values import SCHEMA_VERSION, to_json
from pdfcore.limits import OutputBudget
from pdfcore.pipeline.loaded_page import LoadedPage

# Each member of the JSON is the attribute of that name.
_DOCUMENT_PARTS = ("metadata", "toc", "form_fields", "attachments")
_FRAME = ("label", "width", "height", "rotation")
_TEXT_PARTS = {
    "lines": ("blocks", "text_lines"),
    "words": ("blocks", "text_lines", "words"),
    "chars": ("blocks", "text_lines", "words", "spans", "chars"),
}
_LEANER = {"text_lines": "lines_without_spans"}  # the same JSON, for less work
_ENGINE_PARTS = {"lines": content.BLOCKS, "words": content.BLOCKS, "chars": content.BLOCKS | content.CHARS}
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
    settings.add_layout_params(parser)
    settings.add_table_settings(parser)
    options.add_threads(parser)


def run(arguments: argparse.Namespace) -> int:
    parts = content.BLOCKS if arguments.format == "markdown" else content.TEXT
    extra_parts = _ENGINE_PARTS[arguments.detail] if arguments.format in ("json", "jsonl") else 0
    with (
        Job(arguments, parts, extra_parts, in_order=arguments.format != "markdown") as job,
        open_output(arguments) as output,
    ):
        if arguments.format == "text":
            stream_text(job, output)
        elif arguments.format == "markdown":
            output.write(_markdown(job))
        elif arguments.format == "jsonl":
            for page in _pages(job, arguments.detail):
                output.write(f'{{"schema_version":{SCHEMA_VERSION},{page}}}\n')
        else:
            _write_json(job, output, arguments.detail)
    return job.finish()


def _markdown(job: Job) -> str:
    """Writes all pages at once, as a heading's level depends on the other pages."""
    from pdfcore.export.conversion import write_content
    from pdfcore.pipeline.content import Content
    from pdfcore.pipeline.pdf import read_blocks

    pages = [page for _, page in job.pages(partial(read_blocks, job.loop, False)) if page]
    return write_content(Content(pages, {}), job.loop.options, OutputBudget(job.loop.reader.limits))


def _write_json(job: Job, output: TextIO, detail: str) -> None:
    parts = {name: job.part(f"{name}_failed", partial(getattr, job.document, name)) for name in _DOCUMENT_PARTS}
    # Held back until a page is read, so that a document without a readable page gives no output at all.
    opening = f'{{"schema_version":{SCHEMA_VERSION},{_members(job, parts)},"pages":[\n'
    separator = ""
    for page in _pages(job, detail):
        output.write(f"{opening}{separator}{{{page}}}")
        opening, separator = "", ",\n"
    output.write(f"{opening}\n],{_members(job, {'warnings': job.warnings})}}}\n")


def _pages(job: Job, detail: str) -> Iterator[str]:
    """The members of each page's object. A page that failed has the same ones, empty, and its `error`."""
    lists = _TEXT_PARTS[detail] + _OTHER_PARTS

    def read(page: LoadedPage) -> dict[str, object]:
        text = page.plain_text()
        parts = {
            name: job.part(f"{name}_failed", partial(getattr, page, _LEANER.get(name, name)), page.page_number)
            for name in _FRAME + lists
        }
        return {"text": text, **parts}

    empty = {"text": "", **dict.fromkeys(_FRAME), **dict.fromkeys(lists, ())}
    for index, page in job.pages(read):
        yield _members(
            job, {"page_number": index, **(page or {**empty, "error": with_options(job.loop.failures[index])})}
        )


def _members(job: Job, values: Mapping[str, object]) -> str:
    """The inside of a JSON object, so that more can follow in it."""
    return to_json(dict(values), job.loop.reader.limits)[1:-1]
