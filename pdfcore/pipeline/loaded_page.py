"""A page that the engine has read once, for all the views that a job takes of it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pdfcore._cached import cached
from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore.document import Document
from pdfcore.layout.order import reading_order
from pdfcore.layout.params import LayoutParams
from pdfcore.ocr.verdict import PageVerdict
from pdfcore.page import Page
from pdfcore.provenance import NATIVE, Provenance
from pdfcore.records import TextLine

if TYPE_CHECKING:
    from pdfcore.blocks import Block


class LoadedPage(Page[Document]):
    """A `Page` whose lists are made from `data`, which was read with `parts`. It belongs to one thread."""

    verdict: PageVerdict
    provenance: Provenance = NATIVE
    _flow: list[int] | None = None  # the reading order of `data`

    def __init__(
        self,
        document: Document,
        data: PageData,
        parts: int,
        params: LayoutParams,
        find_blocks: Callable[[int], "list[Block]"],
    ) -> None:
        Page.__init__(self, document, data.page_number)
        self.data = data
        self._parts = parts
        self._params = params
        self._find_blocks = find_blocks

    def _read(self, parts: int) -> PageData:
        if parts & self._parts == parts:
            return self.data
        return self._reader.read(self.page_number, parts, self._reader.handle.deadline(), self._params.word_margin)

    def _read_in_order(self, parts: int) -> tuple[PageData, list[int]]:
        data = self._read(parts)
        return data, self._reading_order(data)

    def _reading_order(self, data: PageData) -> list[int]:
        if data is self.data and self._flow is not None:
            return self._flow
        work, data.work = data.work, 0  # the blocks and the reading order each have the whole bound on work
        flow = reading_order(data, self._params, self._reader.handle.deadline())
        data.work = work
        if data is self.data:
            self._flow = flow
        return flow

    @cached
    def blocks(self) -> "list[Block]":
        return self._find_blocks(self.page_number)

    @property
    def lines_without_spans(self) -> list[TextLine]:
        data, flow = self._read_in_order(content.TEXT)
        return data.lines(flow, TextLine)

    def plain_text(self, aligned: bool = False) -> str:
        """The same text as `extract_text` gives."""
        if aligned:
            from pdfcore.layout.aligned_text import aligned_text

            return aligned_text(self.data, self._reader.limits, self._reader.handle.deadline())
        text = self.data.ordered_text()
        return self.data.text(self._reading_order(self.data)) if text is None else text
