"""Finds the blocks of the pages of one document."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore.analysis.assembly import FoundBlocks, draft_page, make_blocks
from pdfcore.analysis.continuation import first_in_text, link_pages
from pdfcore.analysis.levels import HeadingCue, settle_levels
from pdfcore.analysis.links import with_links
from pdfcore.analysis.outline import entries_by_page
from pdfcore.analysis.settings import Settings
from pdfcore.analysis.sheet import Sheet, lay_out
from pdfcore.analysis.survey import Survey, sample_pages, take_survey
from pdfcore.analysis.tags import Tags, read_tags
from pdfcore.blocks import Block
from pdfcore.catalog.navigation import read_web_links
from pdfcore.catalog.records import TOCEntry
from pdfcore.errors import FormatError, LimitError
from pdfcore.layout.params import DEFAULT_PARAMS
from pdfcore.limits import Deadline
from pdfcore.records import Word

if TYPE_CHECKING:
    from pdfcore.document import Document

PARTS = content.SPANS | content.WORDS
"""What a page must be read with."""


class Background(NamedTuple):
    """What is known of the document as a whole. Threads may share it."""

    survey: Survey
    tags: Tags
    outline: dict[int, list[TOCEntry]]  # by page


class BlockFinder:
    """Serves one call of the user's. `read` is asked for each page once, and for some that only serve as a sample."""

    def __init__(
        self,
        document: "Document",
        settings: Settings,
        read: Callable[[int], PageData],
        deadline: Deadline,
        background: Background | None = None,
    ) -> None:
        self._document = document
        self._settings = settings
        self._read = read
        self._deadline = deadline
        self.sampled: dict[int, Sheet] = {}
        self.background = background or self._study()

    def _lay_out(self, page_number: int, tags: Tags) -> Sheet:
        return lay_out(self._read(page_number), self._document, tags, self._settings.tables, self._deadline)

    def _study(self) -> Background:
        document = self._document
        tags = read_tags(document.structure_tree)
        for number in sample_pages(len(document)):
            try:
                self.sampled[number] = self._lay_out(number, tags)
            except (FormatError, LimitError):  # they are raised again for whoever asks for that page
                self._deadline.check()
        return Background(take_survey(list(self.sampled.values())), tags, entries_by_page(document.toc))

    def find(self, page_number: int) -> FoundBlocks:
        """The levels of headings, and what goes on from the page before, are still to be settled."""
        survey, tags, outline = self.background
        sheet = self.sampled.pop(page_number, None) or self._lay_out(page_number, tags)
        drafts = draft_page(sheet, survey, tags, outline.get(page_number, ()), self._settings.heading_ratio)
        self._deadline.check()
        found = make_blocks(sheet, drafts, survey)
        if links := read_web_links(self._document._handle, page_number, self._deadline):
            for index, block in enumerate(found.blocks):
                self._deadline.check()
                if block.bbox and block.kind not in ("code", "table", "figure"):
                    if near := [link for link in links if link[0].overlap(block.bbox)]:
                        found.blocks[index] = with_links(block, sheet.data.words(found.flows[index], Word), near)
        return found


class Study(NamedTuple):
    """What a document keeps, so that each page's blocks can be found on their own."""

    background: Background
    cues: dict[int, list[HeadingCue]]  # of the sample, by page


def _finder(document: "Document", deadline: Deadline, background: Background | None) -> BlockFinder:
    def read(number: int) -> PageData:
        return document._reader.read(number, PARTS, deadline, DEFAULT_PARAMS.word_margin)

    return BlockFinder(document, Settings(), read, deadline, background)


def page_blocks(document: "Document", page_number: int) -> list[Block]:
    deadline = document._handle.deadline()
    if document._study is None:
        finder = _finder(document, deadline, None)
        document._study = Study(
            finder.background, {number: finder.find(number).cues for number in list(finder.sampled)}
        )
    background, sampled_cues = document._study
    finder = _finder(document, deadline, background)
    blocks, _, cues, _ = finder.find(page_number)
    if cues:
        settle_levels([blocks], [cues, *(other for number, other in sampled_cues.items() if number != page_number)])
    first = first_in_text(blocks, range(len(blocks)))
    if page_number and first is not None and blocks[first].kind == "paragraph":
        try:
            link_pages([finder.find(page_number - 1).blocks, blocks])
        except (FormatError, LimitError):  # the fault is that page's
            deadline.check()
    return blocks
