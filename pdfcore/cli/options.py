"""The arguments that commands share. Each `add_` function has a partner that gives the value in Python's terms."""

import argparse
import math
import os
import re
import sys
from collections.abc import Mapping, Sequence
from functools import partial

from pdfcore.cli.report import UsageError, limit_option
from pdfcore.limits import Limits
from pdfcore.pipeline.open import Input
from pdfcore.pipeline.request import PageChoice
from pdfcore.sources import Source

_SIZE_LIMITS = {
    "max_memory": "bytes of memory for one document",
    "max_decoded_bytes": "bytes of streams that one page may decode",
    "max_depth": "levels of nesting",
    "max_objects": "objects in a file",
    "max_glyphs": "glyphs on one page",
    "max_pixels": "pixels in one image or picture",
}
_UNITS = {"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30}
# Other programs would fail to open a file of such a name that holds something else.
_OTHER_FORMATS = {".csv", ".docx", ".jsonl", ".ods", ".parquet", ".pdf", ".tsv", ".xls", ".xlsx", ".xml"}

PageRange = tuple[int, int | None]


def positive_number(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def size(text: str) -> int:
    """A whole number, which may end in K, M or G."""
    found = re.fullmatch(r"([0-9]{1,19})([KMG]?)", text.upper())
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number such as 5000, 64M or 2G")
    return int(found[1]) * _UNITS[found[2]]


def page_ranges(text: str) -> list[PageRange]:
    """First and last pages, counted from 1; the last is None in a range that runs to the end."""
    ranges: list[PageRange] = []
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,10})\s*(?:(-)\s*([0-9]{1,10})?\s*)?", part)
        if not found:
            raise argparse.ArgumentTypeError(f"{text!r} is not a list of pages such as 1-5,9,12-")
        first = int(found[1])
        last = int(found[3]) if found[3] else None if found[2] else first
        if first == 0:
            raise argparse.ArgumentTypeError("pages count from 1")
        if last is not None and last < first:
            raise argparse.ArgumentTypeError(f"the range {first}-{last} runs backwards")
        ranges.append((first, last))
    return ranges


def add_input(parser: argparse.ArgumentParser, what: str = "a PDF") -> None:
    """Adds the file to read, with `--password` and the limits."""
    parser.usage = "%(prog)s [options] FILE"
    parser.add_argument("file", metavar="FILE", help=f"{what}, or - for standard input")
    add_password(parser)
    add_limits(parser)


def source(arguments: argparse.Namespace) -> Source:
    if arguments.file != "-":
        return str(arguments.file)
    if sys.stdin is None or sys.stdin.isatty():
        raise UsageError("- reads standard input, and nothing is piped into it")
    return sys.stdin.buffer


def open_input(arguments: argparse.Namespace) -> Input:
    return Input(source(arguments), arguments.password, limits(arguments))


def add_password(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--password", help="the user's or the owner's password of an encrypted file")


def add_output(parser: argparse.ArgumentParser) -> None:
    """Adds `-o FILE`, which `output.open_output` opens."""
    parser.add_argument("-o", "--output", metavar="FILE", help="write to this file instead of standard output")


class DefaultFormat(str):
    """A format that the user did not ask for, and that so gives way to the output's name."""


def chosen_format(arguments: argparse.Namespace, by_suffix: Mapping[str, str]) -> str:
    """The format of `--format`, or else the one that the output's name asks for."""
    if not isinstance(arguments.format, DefaultFormat):
        return str(arguments.format)
    suffix = os.path.splitext(arguments.output or "")[1].lower()
    if suffix in _OTHER_FORMATS and suffix not in by_suffix:
        raise UsageError(f"this command writes no {suffix} file: use {', '.join(by_suffix)}, or give --format")
    return by_suffix.get(suffix, str(arguments.format))


def add_pages(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pages", type=page_ranges, metavar="LIST", help="such as 1-5,9,12-, counted from 1 (default: all)"
    )


def _thread_count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def add_threads(parser: argparse._ActionsContainer) -> None:
    about = "how many threads read the pages of one PDF; the result is the same (default: 1)"
    parser.add_argument("--threads", type=_thread_count, default=1, metavar="N", help=about)


def page_choice(arguments: argparse.Namespace) -> PageChoice:
    """The pages of `--pages`. They are a function of the number of pages, since a range may run to the end."""
    ranges = getattr(arguments, "pages", None)
    return None if ranges is None else partial(_page_indexes, ranges)


def _page_indexes(ranges: Sequence[PageRange], page_count: int) -> list[int]:
    indexes: list[int] = []
    for first, last in ranges:
        if (last or first) > page_count:
            raise UsageError(f"--pages names page {last or first}, but the document ends with page {page_count}")
        indexes += range(first - 1, last or page_count)
    return indexes


def add_limits(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("limits", "N may end in K, M or G.")
    group.add_argument("--timeout", type=positive_number, metavar="SECONDS", help="for one document (default: none)")
    for name, what in _SIZE_LIMITS.items():
        default = Limits._field_defaults[name]
        shown = f"{default // _UNITS['M']}M" if default % _UNITS["M"] == 0 else default
        group.add_argument(
            limit_option(name), type=size, default=default, metavar="N", help=f"{what} (default: {shown})"
        )


def limits(arguments: argparse.Namespace) -> Limits:
    return Limits(arguments.timeout, **{name: getattr(arguments, name) for name in _SIZE_LIMITS})
