"""Finds the blocks of the pages of one document."""

from collections.abc import Callable, Container
from contextlib import suppress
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
MOST_LAYOUT_ROWS = 25  # a longer tagged table holds data, and no headings or notes; its cells are most of a tree
TIME_FOR_OTHER_PAGES = 0.25  # of a timeout, so that a slow page does not cost the pages that were asked for


class Background(NamedTuple):
    """What is known of the document as a whole. Threads may share it."""

    survey: Survey
    tags: Tags
    outline: dict[int, list[TOCEntry]]  # by page


class BlockFinder:
    """Serves one call of the user's. `read` is asked once for each of the `wanted` pages."""

    def __init__(
        self,
        document: "Document",
        settings: Settings,
        wanted: Container[int],
        read: Callable[[int], PageData],
        deadline: Deadline,
        background: Background | None = None,
    ) -> None:
        self._document = document
        self._settings = settings
        self._wanted = wanted
        self._read = read
        self._deadline = deadline
        remaining = deadline.remaining()
        self._others_deadline = deadline if remaining is None else Deadline(TIME_FOR_OTHER_PAGES * remaining)
        self.sampled: dict[int, Sheet] = {}
        self.background = background or self._study()

    def _lay_out(self, number: int, tags: Tags) -> Sheet:
        if number in self._wanted:
            deadline, data = self._deadline, self._read(number)
        else:
            deadline = self._others_deadline
            data = self._document._reader.read(number, PARTS, deadline, DEFAULT_PARAMS.word_margin)
        return lay_out(data, self._document, tags, self._settings.tables, deadline)

    def _study(self) -> Background:
        document = self._document
        tags, toc = Tags({}, {}), []
        with suppress(FormatError, LimitError):  # the text can be read without them
            toc = document.toc
            tags = read_tags(document._read_structure(MOST_LAYOUT_ROWS))
        for number in sample_pages(len(document)):
            with suppress(FormatError, LimitError):  # they are raised again for whoever asks for that page
                self.sampled[number] = self._lay_out(number, tags)
            self._deadline.check()
        return Background(take_survey(list(self.sampled.values()), len(document)), tags, entries_by_page(toc))

    def find(self, page_number: int) -> FoundBlocks:
        """The levels of headings, and what goes on from the page before, are still to be settled."""
        survey, tags, outline = self.background
        sheet = self.sampled.pop(page_number, None) or self._lay_out(page_number, tags)
        entries = outline.get(page_number, ())
        drafts = draft_page(sheet, survey, tags, entries, self._settings.heading_ratio, self._deadline)
        found = make_blocks(sheet, drafts, survey, self._deadline)
        if page_number in self._wanted:
            self._add_links(sheet.data, found)
        return found

    def _add_links(self, data: PageData, found: FoundBlocks) -> None:
        links = read_web_links(self._document._handle, data.page_number, self._deadline)
        for index, block in enumerate(found.blocks) if links else ():
            self._deadline.check()
            if block.bbox and block.kind not in ("code", "table", "figure"):
                _, top, _, bottom = box = block.bbox
                if near := [
                    link for link in links if link[0].y0 < bottom and link[0].y1 > top and link[0].overlap(box)
                ]:
                    found.blocks[index] = with_links(block, data.words(found.flows[index], Word), near)


class Study(NamedTuple):
    """What a document keeps, so that each page's blocks can be found on their own."""

    background: Background
    cues: dict[int, list[HeadingCue]]  # of the sample, by page


def page_blocks(document: "Document", page_number: int) -> list[Block]:
    deadline = document._handle.deadline()

    def read(number: int) -> PageData:
        return document._reader.read(number, PARTS, deadline, DEFAULT_PARAMS.word_margin)

    study = document._study
    finder = BlockFinder(document, Settings(), {page_number}, read, deadline, study.background if study else None)
    if study is None:
        cues_by_page = {number: finder.find(number).cues for number in list(finder.sampled)}
        study = document._study = Study(finder.background, cues_by_page)
    blocks, _, cues, _ = finder.find(page_number)
    if cues:
        settle_levels([blocks], [cues, *(other for number, other in study.cues.items() if number != page_number)])
    first = first_in_text(blocks, range(len(blocks)))
    if page_number and first is not None and blocks[first].kind in ("paragraph", "list_item", "code"):
        with suppress(FormatError, LimitError):  # the fault is that page's
            link_pages([finder.find(page_number - 1).blocks, blocks])
    return blocks
