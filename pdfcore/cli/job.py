"""One command's work on one document, in which a bad page costs that page alone."""

import argparse
from collections.abc import Callable, Iterator
from typing import Self, TypeVar

from pdfcore.cli import options
from pdfcore.cli.report import cause_of, report_warnings
from pdfcore.document import open_for_job
from pdfcore.errors import FormatError, LimitError, PdfError, PdfWarning
from pdfcore.ocr.unread import ScanWatch
from pdfcore.page import Page
from pdfcore.sources import Source, peek

T = TypeVar("T")


def _is_timeout(error: Exception) -> bool:
    return isinstance(error, LimitError) and error.limit == "timeout"


def _with_advice(error: FormatError, source: Source, pictures: bool) -> FormatError:
    """Names the commands for a file of another format."""
    from pdfcore.formats.detect import Format, sniff

    kind = sniff(source)
    if kind in (Format.PDF, Format.UNKNOWN, Format.TEXT, Format.HTML, Format.OLE) or (kind.is_image and pictures):
        return error
    advice = "export --ocr auto" if kind.is_image else "text, export or extract"
    return FormatError(f"the file is not a PDF but {kind.name}; read it with {advice}")


class Job:
    """Opens the file of `options.add_input` under one timeout: a PDF, or with `pictures` a picture too."""

    def __init__(self, arguments: argparse.Namespace, source: Source | None = None, *, pictures: bool = False) -> None:
        self._arguments = arguments
        self._losses: list[PdfWarning] = []
        self.failed_pages: dict[int, str] = {}
        """The cause, by the page's index."""
        opener = open_for_job
        if pictures:
            from pdfcore.pipeline.open import open_pages as opener
        source, _ = peek(source or options.source(arguments), 0)  # a failure reads it again
        try:
            self.document = opener(source, arguments.password, options.limits(arguments))
        except FormatError as error:
            raise _with_advice(error, source, pictures) from None
        self._page_count = len(self.document)
        self._scans: ScanWatch | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.document.close()

    def watch_for_scans(self) -> None:
        """For a command that prints text or tables: pages that only OCR could read join the warnings."""
        self._scans = ScanWatch(self.document)

    def pages(self, read: Callable[[Page], T]) -> Iterator[tuple[int, T | None]]:
        """The index of each page of `--pages`, with what `read` gives for it, or `None` if it failed.

        Nothing comes before one page has been read. If none can be, the first error is raised.
        """
        indexes = options.page_indexes(self._arguments, self._page_count)
        held: list[tuple[int, T | None]] = []
        first_error: Exception | None = None
        any_read = False
        for place, index in enumerate(indexes):
            try:
                held.append((index, read(self.document[index])))
                any_read = True
            except (FormatError, LimitError) as error:
                first_error = first_error or error
                out_of_time = _is_timeout(error)
                for lost in indexes[place:] if out_of_time else [index]:
                    self.lose("timeout" if out_of_time else "page_failed", error, lost)
                    self.failed_pages[lost] = cause_of(error, self._arguments.file)
                    held.append((lost, None))
                if out_of_time:
                    break
            if any_read:
                yield from held
                held.clear()
        if first_error and not any_read:
            raise first_error
        yield from held

    def part(self, code: str, read: Callable[[], T], page_number: int | None = None) -> T | None:
        """What `read` gives, or `None` and a warning if that part of the document cannot be read."""
        try:
            return read()
        except PdfError as error:
            if _is_timeout(error):
                raise
            self.lose(code, error, page_number)
            return None

    def lose(self, code: str, error: Exception, page_number: int | None = None) -> None:
        self._losses.append(PdfWarning(code, cause_of(error, self._arguments.file), page_number, lost=True))

    @property
    def warnings(self) -> list[PdfWarning]:
        """Without those of pages that were not asked for, which finding the blocks of the others may have read."""
        asked = {None, *options.page_indexes(self._arguments, self._page_count)}
        return [warning for warning in self.document.warnings + self._losses if warning.page_number in asked] + (
            self._scans.warnings() if self._scans else []
        )

    def finish(self) -> int:
        """Prints the warnings, and returns the exit code."""
        return report_warnings(self._arguments.file, self.warnings)
