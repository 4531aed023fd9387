"""Finds the blocks of the pages of one document."""

from collections.abc import Callable, Container
from contextlib import suppress

from pdfcore._cached import cached
from pdfcore._native._objects import PageData
from pdfcore.blocks import RUNS_FIELD, Block, with_field
from pdfcore.catalog.records import TOCEntry
from pdfcore.errors import FormatError, LimitError
from pdfcore.geometry import BBox
from pdfcore.layout.blocks.assembly import FoundBlocks, group_page, make_blocks
from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.continuation import first_in_text, link_pages
from pdfcore.layout.blocks.levels import HeadingCue, settle_levels
from pdfcore.layout.blocks.margin_lines import MarginLine
from pdfcore.layout.blocks.outline import entries_by_page
from pdfcore.layout.blocks.page_layout import PageLayout, lay_out
from pdfcore.layout.blocks.recurrence import Recurrence
from pdfcore.layout.blocks.settings import BlockSettings
from pdfcore.layout.blocks.stats import DocumentStats, document_stats, sample_pages
from pdfcore.layout.blocks.tags import Tags, read_tags
from pdfcore.layout.line_numbers import NumberColumn, find_line_numbers
from pdfcore.layout.links import LinkMap
from pdfcore.layout.math.fonts import math_faces
from pdfcore.layout.source import PageSource
from pdfcore.limits import Deadline
from pdfcore.runs import Run

# A tagged table with more rows holds data, not headings or notes. Its cells are skipped, as they make up most of a
# structure tree.
MOST_LAYOUT_ROWS = 25
# Share of a timeout that the sample may use, so that a slow page in it does not cost the wanted pages.
TIME_FOR_OTHER_PAGES = 0.25
_NOWHERE = BBox(0, 0, 0, 0)
_NO_TAGS = Tags({}, {})

DocumentContext = tuple[DocumentStats, Tags, dict[int, list[TOCEntry]], list[NumberColumn]]
"""The facts about a whole document that each page's blocks depend on. Threads may share it.

They are its style, its tags, its outline by page, and the line numbers of the sample.
"""


class BlockFinder:
    """Finds the blocks of a document's pages, for the length of one conversion.

    `read` gives a page with the parts `content.BLOCKS`, by itself or through OCR. The `wanted` pages may take all the
    time. Others are only compared with them, and get a share of it.
    """

    def __init__(
        self,
        source: PageSource,
        settings: BlockSettings,
        wanted: Container[int],
        read: Callable[[int, Deadline], PageData],
        deadline: Deadline,
    ) -> None:
        self._source = source
        self._settings = settings
        self._wanted = wanted
        self._read = read
        self._deadline = deadline
        self._context: DocumentContext | None = None
        self._sampled: dict[int, PageLayout] = {}  # the pages of the sample, until they are asked for

    def find(self, page_number: int) -> FoundBlocks:
        """Returns the blocks of a page. `settle_levels` and `link_pages` complete them once all pages are read."""
        return self._finished(self._assemble(page_number))

    def group(self, page_number: int) -> tuple[PageLayout, list[BlockBuilder]]:
        """Returns the layout of a page, and its lines grouped into blocks."""
        stats, tags, outline, numbers = self._context or self._read_context()
        layout = self._sampled.pop(page_number, None) or self._lay_out(
            page_number, tags, numbers, self._others_deadline()
        )
        entries = outline.get(page_number, ())
        return layout, group_page(layout, stats, tags, entries, self._settings, self._deadline, self._recurs)

    def _assemble(self, page_number: int) -> FoundBlocks:
        layout, builders = self.group(page_number)
        assert self._context
        stats, _, _, _ = self._context
        return make_blocks(layout, builders, stats, self._settings.heading_ratio > 0, self._deadline)

    @cached
    def _recurrence(self) -> Recurrence:
        assert self._context
        _, _, outline, _ = self._context
        return Recurrence(self._source, outline, self._settings.params.word_margin, self._deadline)

    def _recurs(self, line: MarginLine, data: PageData) -> bool | None:
        return self._recurrence(line, data)

    def _others_deadline(self) -> Deadline:
        """Returns the deadline for pages that are read only for comparison."""
        remaining = self._deadline.remaining()
        return self._deadline if remaining is None else Deadline(TIME_FOR_OTHER_PAGES * remaining)

    def _lay_out(self, number: int, tags: Tags, known: list[NumberColumn], others_deadline: Deadline) -> PageLayout:
        deadline = self._deadline if number in self._wanted else others_deadline
        data = self._read(number, deadline)
        if self._settings.formulas and (faces := math_faces(data)):
            from pdfcore.layout.blocks.formula_layout import lay_out_with_formulas

            return lay_out_with_formulas(data, faces, self._source, tags, self._settings, deadline, known)
        return lay_out(data, self._source, tags, self._settings, deadline, known)

    def _read_context(self) -> DocumentContext:
        """Reads the outline, the tags and a sample of the pages."""
        source, others_deadline = self._source, self._others_deadline()
        tags, outline = _NO_TAGS, {}
        try:
            if entries := source.outline:
                outline = entries_by_page(entries)
            if nodes := source.structure_nodes(MOST_LAYOUT_ROWS):
                tags = read_tags(nodes)
        except (FormatError, LimitError):
            pass  # the text can be read without them
        numbers: list[NumberColumn] = []
        for number in sample_pages(source.page_count):
            try:
                layout = self._sampled[number] = self._lay_out(number, tags, [], others_deadline)
                numbers += layout.line_numbers
            except (FormatError, LimitError):
                pass  # raised again if that page is asked for
            self._deadline.check()
        if numbers:
            self._share_line_numbers(tags, numbers)
        stats = document_stats([*self._sampled.values()], source.page_count, self._settings.params)
        self._context = stats, tags, outline, numbers
        return self._context

    def _share_line_numbers(self, tags: Tags, known: list[NumberColumn]) -> None:
        """Lays out again the pages that have more numbers in the place of the sample's `known` line numbers.

        A title page or a list of references does not show by itself that its numbers count lines.
        """
        for number, layout in self._sampled.items():
            if len(find_line_numbers(layout.data, known)) > len(layout.line_numbers):
                with suppress(LimitError):
                    self._sampled[number] = lay_out(
                        layout.data, self._source, tags, self._settings, self._deadline, known, layout.formulas
                    )

    def _finished(self, found: FoundBlocks) -> FoundBlocks:
        data = found.data
        if data.annotations and (links := self._source.web_links(data, self._deadline)):
            self._add_links(found, links)
        if found.formulas:
            found.blocks[:] = map(found.formulas.in_block, found.blocks)
        return found

    def _add_links(self, found: FoundBlocks, links: LinkMap) -> None:
        blocks, flows, data, run_ins = found.blocks, found.flows, found.data, dict(found.run_ins)
        for index in links.touched([block.bbox or _NOWHERE for block in blocks]):
            block, flow = blocks[index], flows[index]
            if flow and block.bbox and block.kind not in ("code", "table", "figure"):
                self._deadline.check()
                skipped = run_ins.get(index - 1, 0)
                if runs := data.linked_runs(flow, skipped, block.text, block.runs, links.index, links.addresses, Run):
                    blocks[index] = with_field(block, RUNS_FIELD, runs)


class StreamingBlockFinder(BlockFinder):
    """Completes each page's blocks at once, without the rest of the document.

    Headings get their levels from the sample's, and a paragraph is linked to the page before.
    """

    def __init__(
        self,
        source: PageSource,
        settings: BlockSettings,
        wanted: Container[int],
        read: Callable[[int, Deadline], PageData],
        deadline: Deadline,
    ) -> None:
        super().__init__(source, settings, wanted, read, deadline)
        self._ahead: dict[int, FoundBlocks] = {}  # the sample's pages, until they are asked for
        self._last: dict[int, list[Block]] = {}  # the page that was asked for last

    def page_blocks(self, page_number: int) -> list[Block]:
        """Returns the finished blocks of a page."""
        self._context, sample_cues = self._source.keep(repr(self._settings), self._read_sample)
        found = self._finished(
            self._ahead.pop(page_number) if page_number in self._ahead else self._assemble(page_number)
        )
        blocks = list(found.blocks)
        if found.cues:
            others = [cues for number, cues in sample_cues.items() if number != page_number]
            settle_levels([blocks], [found.cues, *others])
        first = first_in_text(blocks, range(len(blocks)))
        if page_number and first is not None and blocks[first].kind in ("paragraph", "list_item", "code"):
            with suppress(FormatError, LimitError):  # an error on the page before must not fail this one
                link_pages([self._blocks_before(page_number), blocks])
        self._last = {page_number: found.blocks}
        return blocks

    def _read_sample(self) -> tuple[DocumentContext, dict[int, list[HeadingCue]]]:
        context = self._read_context()
        self._ahead = {number: self._assemble(number) for number in list(self._sampled)}
        return context, {number: found.cues for number, found in self._ahead.items()}

    def _blocks_before(self, page_number: int) -> list[Block]:
        before = page_number - 1
        if before in self._last:
            return self._last[before]
        return (self._ahead.get(before) or self._assemble(before)).blocks
