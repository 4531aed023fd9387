"""The page loop. It reads each page once, tells whether it needs OCR, runs that, and deals with pages that fail."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from pdfcore._cached import cached
from pdfcore._lazy import LazyModule
from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore.document import Document
from pdfcore.errors import FormatError, LimitError, PdfError, PdfWarning, is_timeout
from pdfcore.layout.order import order_settings
from pdfcore.layout.params import DEFAULT_PARAMS, DEFAULT_SETTINGS
from pdfcore.limits import Deadline
from pdfcore.ocr.unread import ocr_warnings, unread_warning
from pdfcore.ocr.verdict import PageVerdict, judge, may_have_outlined_text
from pdfcore.page import Page
from pdfcore.pipeline.loaded_page import LoadedPage
from pdfcore.pipeline.options import Options, ocr_engine
from pdfcore.pipeline.read_ahead import ReadAhead, Reading
from pdfcore.pipeline.request import PageChoice, select_pages
from pdfcore.provenance import NATIVE, Provenance

if TYPE_CHECKING:
    from pdfcore.blocks import Block
    from pdfcore.layout.blocks import finder as _finder
    from pdfcore.layout.blocks import settings as _settings
else:
    _finder, _settings = LazyModule("pdfcore.layout.blocks.finder"), LazyModule("pdfcore.layout.blocks.settings")

T = TypeVar("T")

PAGE_FAILED = "page_failed"
FEWEST_PAGES_FOR_THREADS = 8  # a thread has to open the document and its fonts again


class PageLoop:
    """Goes over the chosen pages of a document whose timeout covers the whole job.

    `parts` are what the engine reads of each page. `extra_parts` are read with them, unless that passes a limit. With
    `in_order`, the job takes the reading order of each page. With `keeps_pages_on_timeout`, a timeout fails the pages
    that are left, and not the job.
    """

    def __init__(
        self,
        document: Document,
        pages: PageChoice,
        options: Options,
        parts: int = content.TEXT,
        extra_parts: int = 0,
        *,
        in_order: bool = False,
        keeps_pages_on_timeout: bool = False,
    ) -> None:
        self.document = document
        self.numbers = select_pages(pages, len(document))
        self.options = options
        self.reader = document._reader
        self.deadline = self.reader.handle.deadline()
        self.first_error: PdfError | None = None
        self.failures: dict[int, str] = {}  # the cause, by page
        self._parts = parts
        self._params = options.layout_params or DEFAULT_PARAMS
        order = order_settings(self._params) if in_order else None
        self._reading = Reading(parts | extra_parts, self.deadline, self._params.word_margin, order)
        self._keeps_pages_on_timeout = keeps_pages_on_timeout
        self._pending = set(self.numbers)  # until their turn is over
        self._current: set[int] = set()  # the page whose turn it is
        self._loaded: dict[int, LoadedPage] = {}  # the current page, and those that the block finder reads ahead
        self._ocr_reports: dict[int, tuple[PageVerdict, Provenance]] = {}
        self._losses: list[PdfWarning] = []

    def run(self, read: Callable[[LoadedPage], T]) -> Iterator[tuple[int, T | None]]:
        """Yields the index of each page with what `read` gives for it, or with None if the page was skipped."""
        return self._run(self.numbers, read)

    def run_unloaded(self, read: Callable[[Page], T]) -> Iterator[tuple[int, T | None]]:
        """Like `run`, for a job that takes no text, and so has no use for OCR."""
        return self._visit_each(self.numbers, lambda _, number: read(self.document[number]))

    def collect(self, read: Callable[[LoadedPage], T]) -> list[T]:
        """What `read` gives for each page that was not skipped. A page that was chosen twice is read once."""
        values = dict(self._run(list(dict.fromkeys(self.numbers)), read))
        return [value for number in self.numbers if (value := values[number]) is not None]

    def _run(self, numbers: Sequence[int], read: Callable[[LoadedPage], T]) -> Iterator[tuple[int, T | None]]:
        ahead = self._read_ahead(numbers)
        try:
            yield from self._visit_each(numbers, partial(self._visit, ahead, read))
        finally:
            ahead.close()
            # These refer to the loop, so the pages that they hold would wait for the garbage collector.
            vars(self).pop("block_finder", None)
            self._loaded.clear()

    def _read_ahead(self, numbers: Sequence[int]) -> ReadAhead:
        in_bulk = self._reading.parts == content.TEXT  # blocks are found by comparing pages from all over the document
        if self.options.threads == 1 or len(numbers) < FEWEST_PAGES_FOR_THREADS:
            return ReadAhead(self.reader, numbers, self._reading, in_bulk)
        from pdfcore.pipeline.threads import ThreadedReadAhead

        return ThreadedReadAhead(self.reader, numbers, self._reading, in_bulk, self.options.threads)

    def _visit_each(self, numbers: Sequence[int], visit: Callable[[int, int], T]) -> Iterator[tuple[int, T | None]]:
        for place, number in enumerate(numbers):
            try:
                value = visit(place, number)
            except (FormatError, LimitError) as error:
                if not (self._keeps_pages_on_timeout if is_timeout(error) else self.options.on_page_error == "skip"):
                    raise
                self.first_error = self.first_error or error
                for failed in numbers[place:] if is_timeout(error) else [number]:
                    self.failures[failed] = self.lose("timeout" if is_timeout(error) else PAGE_FAILED, error, failed)
                    yield failed, None
                if is_timeout(error):
                    return
            else:
                yield number, value

    def _visit(self, ahead: ReadAhead, read: Callable[[LoadedPage], T], place: int, number: int) -> T:
        self._current.add(number)
        try:
            page = self._loaded.get(number) or self._load(number, self.deadline, ahead, place)
            value = read(page)
        finally:
            self._current.clear()
            self._pending.discard(number)
            self._loaded.pop(number, None)
        if page.provenance is not NATIVE:
            self._ocr_reports[number] = page.verdict, page.provenance
        return value

    def _load(self, number: int, deadline: Deadline, ahead: ReadAhead | None = None, place: int = 0) -> LoadedPage:
        parts, _, word_margin, order = self._reading
        try:
            data = ahead.take(place) if ahead else self.reader.read(number, parts, deadline, word_margin, order=order)
        except LimitError as error:
            if parts == self._parts or is_timeout(error):
                raise
            parts = self._parts
            data = self.reader.read(number, parts, deadline, word_margin, order=order)
        page = LoadedPage(self.document, data, parts, self._params, self._streamed_blocks)
        page.verdict = judge(page._read(content.TEXT | content.SHAPES) if may_have_outlined_text(data) else data)
        if self.options.ocr != "off":
            self._run_ocr(page, parts)
        elif page.verdict.needs_ocr:
            warning = unread_warning(number, page.verdict.reasons)
            page.provenance = Provenance(warnings=(warning,), fallback_recommended=True)
        self._loaded[number] = page
        return page

    def _run_ocr(self, page: LoadedPage, parts: int) -> None:
        """Replaces the page's data if it, or a figure on it, needs OCR."""
        options = self.options
        is_whole = page.verdict.needs_ocr or options.ocr == "force"
        if not is_whole and not (options.ocr_figures and page.data.image_count):
            return
        from pdfcore.ocr.page import figure_regions, read_with_ocr

        figures = [] if is_whole else figure_regions(page.data)
        if is_whole or figures:
            page.data, page.provenance = read_with_ocr(
                self.reader,
                page.data,
                parts,
                self._params.word_margin,
                page.verdict.reasons,
                ocr_engine(options),
                options.ocr_dpi,
                figures,
            )

    @cached
    def block_finder(self) -> "_finder.StreamingBlockFinder":
        """Finds the blocks of the current page. The pages that it reads ahead are kept until their turn."""

        def read(number: int, deadline: Deadline) -> PageData:
            if number in self._current or number in self._pending:
                return (self._loaded.get(number) or self._load(number, deadline))._read(content.BLOCKS)
            return self.reader.read(number, content.BLOCKS, deadline, self._params.word_margin)

        options = self.options
        tables = (options.table_settings or DEFAULT_SETTINGS) if options.tables else None
        settings = _settings.BlockSettings(options.heading_ratio, tables, self._params, options.formulas)
        # A slow page further on must not use up the time, if the pages before it are to be kept.
        wanted = self._current if self._keeps_pages_on_timeout else self._pending
        return _finder.StreamingBlockFinder(self.reader, settings, wanted, read, self.deadline)

    def _streamed_blocks(self, number: int) -> "list[Block]":
        return self.block_finder.page_blocks(number)

    def lose(self, code: str, error: PdfError, page_number: int | None = None) -> str:
        """Warns that `error` cost some content. Returns the cause, without the file's name."""
        cause = str(error).removeprefix(f"{self.reader.handle.name}: ")
        self._losses.append(PdfWarning(code, cause, page_number, lost=True))
        return cause

    @property
    def warnings(self) -> list[PdfWarning]:
        """The warnings of OCR, then all others by page.

        Left out are those of pages that were only read for comparison, and those of glyphs that OCR has read.
        """
        found = self.document.warnings + self._losses
        if not (found or self._ocr_reports):
            return []
        chosen = {None, *self.numbers}
        replaced = {number for number, (_, provenance) in self._ocr_reports.items() if provenance.source == "ocr"}
        others = (
            warning
            for warning in found
            if warning.page_number in chosen
            and not (warning.page_number in replaced and warning.code == "unmapped_glyphs")
        )
        pages_read = len(chosen) - 1 - len(self.failures)
        return ocr_warnings(self._ocr_reports.values(), pages_read, len(self.document)) + in_page_order(others)


def in_page_order(warnings: Iterable[PdfWarning]) -> list[PdfWarning]:
    """Sorts warnings by page, with the document's own first, so that the order of reading does not show."""
    return sorted(warnings, key=lambda warning: -1 if warning.page_number is None else warning.page_number)
