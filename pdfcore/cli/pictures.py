"""Saves files for pages. Their names come from the command line and from page numbers, never from the document."""

import argparse
import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pdfcore.cli import options
from pdfcore.cli.job import Job
from pdfcore.cli.output import open_binary
from pdfcore.cli.report import UsageError, harmless_name
from pdfcore.page import Page

if TYPE_CHECKING:
    import PIL.Image

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".tif": "TIFF", ".tiff": "TIFF", ".webp": "WEBP"}
_LONGEST_STEM = 200  # bytes; leaves room for the numbers within a file system's 255


def page_stem(file: str, index: int, page_count: int) -> str:
    """Names a page's file, as in `report-007`. The number is padded, so that names sort as the pages do."""
    stem = "page" if file == "-" else os.fsencode(Path(file).stem)[:_LONGEST_STEM].decode(errors="ignore")
    return f"{harmless_name(stem)}-{index + 1:0{len(str(page_count))}}"


def save(path: Path, data: bytes, input_file: str) -> None:
    """Writes the file, and prints its path."""
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    with open_binary(str(path), input_file) as file:
        file.write(data)
    try:
        with open_binary(None) as listing:
            listing.write(os.fsencode(path) + b"\n")
    except BrokenPipeError:
        pass  # the files are the result, whether or not anyone reads the list


def add_picture_options(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument(
        "-o",
        "--output",
        metavar="PATH",
        default=".",
        help=f"a folder; or a file ({', '.join(_FORMATS)}), numbered if there are several pages; "
        "or - for one PNG on standard output (default: the current folder)",
    )
    options.add_pages(parser)
    parser.add_argument("--dpi", type=options.positive_number, default=150, help="pixels per inch (default: 150)")


def save_pictures(arguments: argparse.Namespace, draw: Callable[[Page], "PIL.Image.Image"], tag: str = "") -> int:
    """Runs a command with the options above. `tag` tells its files from those of other commands."""
    output = Path(arguments.output)
    kind = None if output.is_dir() else _FORMATS.get(output.suffix.lower())

    def encoded(page: Page) -> bytes:
        buffer = io.BytesIO()
        draw(page).save(buffer, kind or "PNG", dpi=(arguments.dpi, arguments.dpi))
        return buffer.getvalue()

    with Job(arguments) as job:
        page_count = len(job.document)
        several = len(job.loop.numbers) > 1
        if arguments.output == "-" and several:
            raise UsageError("standard output takes one picture; choose its page with --pages")
        for index, data in job.unloaded_pages(encoded):
            if data is None:
                continue
            if arguments.output == "-":
                with open_binary(None) as stdout:
                    stdout.write(data)
            elif kind is None:
                save(output / f"{page_stem(arguments.file, index, page_count)}{tag}.png", data, arguments.file)
            else:
                path = output.with_stem(page_stem(output.name, index, page_count)) if several else output
                save(path, data, arguments.file)
    return job.finish()
