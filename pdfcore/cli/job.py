"""One command's work on one document, in which a bad page costs that page alone."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from typing import Self, TypeVar

from pdfcore._native import content
from pdfcore.cli import options
from pdfcore.cli.report import report_warnings, with_options
from pdfcore.errors import FormatError, PdfError, PdfWarning, is_timeout
from pdfcore.page import Page
from pdfcore.pipeline.loaded_page import LoadedPage
from pdfcore.pipeline.open import Input
from pdfcore.pipeline.options import Options
from pdfcore.pipeline.pages import PageLoop

T = TypeVar("T")


def page_options(arguments: argparse.Namespace) -> Options:
    """The options of a command that writes pages as it reads them."""
    given = vars(arguments)
    return Options(
        on_page_error="skip",
        layout_params=given.get("layout_params"),
        table_settings=given.get("table_settings"),
        threads=given.get("threads", 1),
    )


class Job:
    """Opens the command's file under one timeout: a PDF, or with `pictures` a picture too.

    `parts`, `extra_parts` and `in_order` are those of `PageLoop`. `opened` is the command's input, if it is open
    already, and `chosen` its options, if it has more than `page_options` reads.
    """

    def __init__(
        self,
        arguments: argparse.Namespace,
        parts: int = content.TEXT,
        extra_parts: int = 0,
        *,
        in_order: bool = False,
        pictures: bool = False,
        opened: Input | None = None,
        chosen: Options | None = None,
    ) -> None:
        self._file: str = arguments.file
        self._input = opened or options.open_input(arguments)
        try:
            self.document = self._input.document(pictures=pictures)
            pages, chosen = options.page_choice(arguments), chosen or page_options(arguments)
            self.loop = PageLoop(
                self.document, pages, chosen, parts, extra_parts, in_order=in_order, keeps_pages_on_timeout=True
            )
        except BaseException as error:
            self._input.close()
            other = self._input.other_format if isinstance(error, FormatError) else None
            if other and not (other.is_image and pictures):
                advice = "extract" if self._input.has_pages else "text, export or extract"
                advice = "export --ocr auto" if other.is_image else advice
                raise FormatError(f"the file is not a PDF but {other.name}; read it with {advice}") from None
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._input.close()

    def pages(self, read: Callable[[LoadedPage], T]) -> Iterator[tuple[int, T | None]]:
        """Yields the index of each page of `--pages` with what `read` gives for it, or with None if it failed."""
        return self._once_one_is_read(self.loop.run(read))

    def unloaded_pages(self, read: Callable[[Page], T]) -> Iterator[tuple[int, T | None]]:
        """Like `pages`, for a command that writes no text."""
        return self._once_one_is_read(self.loop.run_unloaded(read))

    def _once_one_is_read(self, pages: Iterable[tuple[int, T | None]]) -> Iterator[tuple[int, T | None]]:
        """Holds back failed pages until one has been read. If none can be, it raises the first error."""
        pages = iter(pages)
        held = []
        for number, value in pages:
            held.append((number, value))
            if number not in self.loop.failures:
                break
        else:
            if self.loop.first_error:
                raise self.loop.first_error
        yield from held
        yield from pages

    def part(self, code: str, read: Callable[[], T], page_number: int | None = None) -> T | None:
        """What `read` gives, or `None` and a warning if that part of the document cannot be read."""
        try:
            return read()
        except PdfError as error:
            if is_timeout(error):
                raise
            self.loop.lose(code, error, page_number)
            return None

    @property
    def warnings(self) -> list[PdfWarning]:
        return [warning._replace(message=with_options(warning.message)) for warning in self.loop.warnings]

    def finish(self) -> int:
        """Prints the warnings, and returns the exit code."""
        return report_warnings(self._file, self.warnings)
