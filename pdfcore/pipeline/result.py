"""What `convert` returns. It holds only plain records, so it outlives the document and pickles."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from typing import Any, NamedTuple

from pdfcore.blocks import JOINT_TEXTS, Block, marked_text
from pdfcore.errors import PdfWarning
from pdfcore.ocr.classification import Classification
from pdfcore.pipeline.source_map import PackedWords, words_in_slice
from pdfcore.provenance import Provenance
from pdfcore.records import FontCoverage, Word


class PageResult(NamedTuple):
    """One page of a :class:`Result`."""

    page_number: int
    markdown: str
    needs_ocr: bool
    """The verdict on the page as the file has it, whether or not OCR then read it."""
    provenance: Provenance
    first_block: int
    """The index in :attr:`Result.blocks` at which this page's start."""
    packed_words: PackedWords | None


class Stats(NamedTuple):
    """Counts and times of one conversion."""

    pages: int
    blocks: int
    words: int
    headings: int
    tables: int
    figures: int
    characters: int
    """Of the Markdown."""
    read_seconds: float
    """From the source to blocks, with any OCR."""
    write_seconds: float


class Placement(NamedTuple):
    """Where a block stands in the Markdown."""

    start: int
    end: int
    block: int
    """An index in :attr:`Result.blocks`."""


class Result(NamedTuple):
    """A converted document."""

    markdown: str
    blocks: list[Block]
    """Page by page, in reading order; also those that the Markdown leaves out."""
    placements: list[Placement]
    """One for each block that is in the Markdown, in the Markdown's order."""
    pages: list[PageResult]
    metadata: Mapping[str, Any]
    classification: Classification
    pages_with_tables: list[int]
    pages_with_columns: list[int]
    cmap_gaps: list[FontCoverage]
    """The fonts with codes that could not be read, counted over all pages."""
    warnings: list[PdfWarning]
    stats: Stats

    def __repr__(self) -> str:
        return f"<Result of {len(self.pages)} pages, {len(self.blocks)} blocks, {len(self.markdown)} characters>"

    @property
    def is_complex_layout(self) -> bool:
        """Whether any page has tables or columns."""
        return bool(self.pages_with_tables or self.pages_with_columns)

    @property
    def text(self) -> str:
        """What the Markdown says, without markup."""
        parts: list[str] = []
        reached = -2
        for start, end, index in self.placements:
            block = self.blocks[index]
            if block.continuation and start - reached < 2:
                parts[-1] = parts[-1][:-1] if block.continuation == "hyphen" else parts[-1]
                parts[-1] += JOINT_TEXTS.get(block.continuation, "") + block.text
            elif block.text or block.marker:
                parts.append(marked_text(block))
            reached = end
        return "\n\n".join(parts)

    @property
    def words(self) -> list[Word]:
        """The words of all blocks, with their boxes. The list is made at each use, so keep it."""
        return [word for page in self.pages if page.packed_words for word in page.packed_words.unpack(page.page_number)]

    def placements_in(self, start: int, end: int) -> list[Placement]:
        """The placements of the blocks that ``markdown[start:end]`` touches."""
        start, end, _ = slice(start, end).indices(len(self.markdown))
        first = bisect_right(self.placements, start, key=lambda placement: placement.end)
        last = bisect_left(self.placements, end, key=lambda placement: placement.start)
        return self.placements[first:last] if start < end else []

    def locate(self, start: int, end: int) -> list[Word]:
        """The words that ``markdown[start:end]`` touches, each with its ``page_number`` and ``bbox``.

        Formats without geometry have no words: :meth:`placements_in` leads to their blocks.
        """
        start, end, _ = slice(start, end).indices(len(self.markdown))
        found: list[Word] = []
        for first, last, index in self.placements_in(start, end):
            page = self.pages[bisect_right(self.pages, index, key=lambda page: page.first_block) - 1]
            if page.packed_words:
                words = page.packed_words.unpack(page.page_number, index - page.first_block)
                found += words_in_slice(
                    self.blocks[index], words, self.markdown[first:last], start - first, end - first
                )
        return found
