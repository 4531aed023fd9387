"""What a command says on stderr, and its exit codes."""

import sys
from collections.abc import Iterable
from itertools import groupby

from pdfcore._patterns import LazyPattern
from pdfcore.errors import PdfError, PdfWarning

DONE = 0
FAILED = 1
DONE_IN_PART = 3
INTERRUPTED = 130  # what a shell reports for Ctrl-C

# Characters that steer a terminal, break a line or turn its direction, and bytes of a file name that are not text.
_CONTROLS = LazyPattern(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LIMIT_ARGUMENT = LazyPattern(r"limits=Limits\((\w+)=\.\.\.\)")
_NO_PASSWORD = LazyPattern(r"needs a password$")
_MOST_PAGE_RANGES = 8  # keeps a warning to one line


class UsageError(Exception):
    """The arguments are wrong in a way that shows only while the command runs. It ends with exit code 2."""


def harmless(text: str) -> str:
    """Escapes control characters, so that text from a document or a file name cannot steer the terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def harmless_name(name: str) -> str:
    """Replaces control characters, for the name of a file that is written and then printed."""
    return _CONTROLS.sub("_", name)


def say(message: str) -> None:
    if sys.stderr is not None:  # closed by the caller, and `print` would fall back to stdout
        print(f"pdfcore: {harmless(with_options(message))}", file=sys.stderr, flush=True)


def input_name(file: str) -> str:
    return "<stdin>" if file == "-" else file


def limit_option(limit: str) -> str:
    return "--" + limit.replace("_", "-")


def with_options(message: str) -> str:
    """Names the option that helps: that of a limit in place of Python's argument, or `--password`."""
    message = _NO_PASSWORD.sub(r"\g<0>; give it with --password", message)
    return _LIMIT_ARGUMENT.sub(lambda found: limit_option(found[1]), message)


def cause_of(error: BaseException, file: str | None = None) -> str:
    """The error in the command line's terms, without the name of `file`."""
    cause = with_options(str(error))
    if isinstance(error, OSError):
        cause = error.strerror or cause
    elif isinstance(error, MemoryError):
        cause = "there is not enough memory"
    elif not isinstance(error, PdfError):
        cause = f'{type(error).__name__}: {cause} (a fault of pdfcore; "python -X dev -m pdfcore" shows where)'
    return cause.removeprefix(f"{input_name(file)}: ") if file else cause


def explain(error: BaseException, file: str | None) -> str:
    """One line that names the file and the cause."""
    name = getattr(error, "filename", None) or file
    return f"{input_name(str(name))}: {cause_of(error, file)}" if name else cause_of(error)


def name_pages(indexes: Iterable[int]) -> str:
    """Lists pages for a message, as in "pages 1-3, 7". They count from 1, as in `--pages`."""
    numbers = sorted({index + 1 for index in indexes})
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    ranges = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_MOST_PAGE_RANGES]]
    rest = sum(map(len, runs[_MOST_PAGE_RANGES:]))
    return f"page{'s' * (len(numbers) > 1)} {', '.join(ranges)}" + (f" and {rest} more" if rest else "")


def report_warnings(file: str, warnings: Iterable[PdfWarning]) -> int:
    """Prints one line for each kind of warning, and returns the exit code that they call for."""
    kinds: dict[tuple[str, bool], list[PdfWarning]] = {}
    for warning in warnings:
        kinds.setdefault((warning.code, warning.lost), []).append(warning)
    for (code, lost), alike in kinds.items():
        pages = [warning.page_number for warning in alike if warning.page_number is not None]
        others = len({warning.message for warning in alike}) - 1
        place = f"{name_pages(pages)}: " if pages else ""
        more = f", and {others} more of this kind" if others else ""
        more += "; export, extract, search, tables and batch take --ocr auto" if code == "needs_ocr" and lost else ""
        say(f"{input_name(file)}: {'missing' if lost else 'warning'}: {place}{alike[0].message}{more} [{code}]")
    return DONE_IN_PART if any(lost for _, lost in kinds) else DONE
