"""What `convert` returns. It holds only plain records, so it outlives the document and pickles."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from pdfcore._tuples import keeping_length
from pdfcore.blocks import FURNITURE, JOINT_TEXTS, Block, marked_text, table_block
from pdfcore.errors import PdfWarning
from pdfcore.ocr.classification import Classification
from pdfcore.pipeline.source_map import BlockWords, PackedWords, words_by_cell, words_in_slice
from pdfcore.provenance import Provenance
from pdfcore.records import FontCoverage, Word
from pdfcore.table_parts import join_blocks

if TYPE_CHECKING:
    from pdfcore.search.match import Match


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


@keeping_length(9)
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
    furniture_words: int = 0
    """Left out of the Markdown as headers, footers, line numbers or watermarks."""
    hidden_words: int = 0
    """Left out of the Markdown because the page does not show them."""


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
    def left_out(self) -> list[Block]:
        """The furniture and the hidden blocks that are not in the Markdown."""
        written = {placement.block for placement in self.placements}
        return [
            block
            for index, block in enumerate(self.blocks)
            if (block.hidden or block.kind in FURNITURE) and index not in written
        ]

    @property
    def text(self) -> str:
        """What the Markdown says, without markup."""
        groups: list[list[Block]] = []
        for number, (_, _, index) in enumerate(self.placements):
            if goes_on(self, number):
                groups[-1].append(self.blocks[index])
            else:
                groups.append([self.blocks[index]])
        return "\n\n".join(filter(None, map(_joined_text, groups)))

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
        words_of = BlockWords(self.pages)
        for placement in self.placements_in(start, end):
            first, last, index = placement
            block = self.blocks[index]
            if block.table:
                words = _table_words(self, bisect_left(self.placements, placement), words_of)
            else:
                words = words_of(index)
            found += words_in_slice(block, words, self.markdown[first:last], start - first, end - first)
        return found

    def search(self, text: str, *, regex: bool = False, case: bool = False) -> "list[Match]":
        """Like :meth:`Page.search`, in all blocks, also those from OCR and those that the Markdown leaves out.

        A result has the boxes of words, so a match that starts or ends inside one has an estimated edge there.
        """
        from pdfcore.pipeline.result_search import ResultSearch

        written = [placement.block for placement in self.placements]
        return ResultSearch(self.blocks, written, BlockWords(self.pages)).run(text, regex, case)


def goes_on(result: Result, number: int) -> bool:
    """Tells whether the placement with this number is joined to the one before it in the Markdown."""
    if not 0 < number < len(result.placements):
        return False
    before, placement = result.placements[number - 1 : number + 1]
    return bool(result.blocks[placement.block].continuation) and placement.start - before.end < 2


def _joined_text(blocks: list[Block]) -> str:
    if len(blocks) > 1 and blocks[0].table:
        return table_block(join_blocks(blocks).table).text
    parts = [marked_text(blocks[0])]
    for block in blocks[1:]:
        parts[-1] = parts[-1][:-1] if block.continuation == "hyphen" else parts[-1]
        parts.append(JOINT_TEXTS.get(block.continuation, "") + block.text)
    return "".join(parts)


def _table_words(result: Result, number: int, words_of: BlockWords) -> list[Word]:
    """Puts the words of a table's placement in the order of its Markdown, where a row is whole at its start."""
    block = result.blocks[index := result.placements[number].block]
    assert block.table
    by_cell, unplaced = words_by_cell(block.table, words_of(index))
    skipped = block.table.header_rows + (block.continuation == "space") if goes_on(result, number) else 0
    cells = list(zip(block.table.cells, by_cell, strict=True))
    last_row = {cell.column: own for cell, own in cells if cell.row + cell.rowspan == block.table.row_count}
    while goes_on(result, number := number + 1):
        rest = result.blocks[index := result.placements[number].block]
        if not rest.table or rest.continuation != "space":
            break
        for cell, own in zip(rest.table.cells, words_by_cell(rest.table, words_of(index))[0], strict=True):
            if cell.row == rest.table.header_rows:
                last_row[cell.column] += own
        if rest.table.row_count > rest.table.header_rows + 1:
            break
    return [word for cell, own in cells if cell.row >= skipped for word in own] + unplaced
