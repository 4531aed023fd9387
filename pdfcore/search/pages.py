"""Searches the pages of a PDF: each page's plain text, and then the places where that may interrupt the phrase."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from pdfcore._cached import cached
from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore.geometry import BBox
from pdfcore.layout.lines import one_on_each_line
from pdfcore.layout.order import DEFAULT_ORDER, reading_order
from pdfcore.layout.params import DEFAULT_PARAMS
from pdfcore.limits import Deadline, OutputBudget
from pdfcore.reader import Reader
from pdfcore.search.interruption import pages_with_pieces
from pdfcore.search.match import Match, match_at
from pdfcore.search.phrase import Phrase
from pdfcore.search.query import Query, Reading

if TYPE_CHECKING:
    from pdfcore.search.chains import PageSegments

PARTS = content.CHAR_BOXES
"""What a page must have been read with."""

_MATCH_SIZE = 60  # characters of output that take as much memory as a match
_SPARSE_PAGE = 200  # characters; a phrase is followed over one more page for every so many that it has


class _SearchedPage:
    def __init__(self, data: PageData, reader: Reader, query: Query, deadline: Deadline) -> None:
        self.data = data
        self.flow = reading_order(data, DEFAULT_PARAMS, deadline)
        self.folded = query.fold(data.text(self.flow, True))
        self._reader, self._query, self._deadline = reader, query, deadline

    @cached
    def segments(self) -> "PageSegments":
        from pdfcore.search.chains import PageSegments

        data, reader, deadline = self.data, self._reader, self._deadline

        def in_tables() -> list[list[int]]:
            from pdfcore.search.cell_order import tables_by_cell

            again = reader.read(data.page_number, content.TABLES, deadline, DEFAULT_PARAMS.word_margin)
            tables = tables_by_cell(again, deadline)
            return tables if again.segment_count == data.segment_count else []

        return PageSegments(data, self.flow, self._query.fold, in_tables)


class PageSearch:
    """Collects the matches of the pages that it is given, one after another."""

    def __init__(self, reader: Reader, query: Query, deadline: Deadline) -> None:
        self._reader = reader
        self._query = query
        self._deadline = deadline
        self._budget = OutputBudget(reader.limits, deadline)
        self._recent: list[_SearchedPage] = []  # the last pages, as far as they follow each other
        self._places: dict[int, int] = {}  # of each page, in the order given

    def add(self, data: PageData) -> None:
        if data.page_number in self._places:
            return
        self._places[data.page_number] = len(self._places)
        recent = self._recent
        if self._places.get(data.page_number - 1) != len(self._places) - 2:
            recent.clear()
        recent.append(page := _SearchedPage(data, self._reader, self._query, self._deadline))
        del recent[: -2 - self._query.length // _SPARSE_PAGE]
        for reading, matches in self._query.readings():
            found = self._whole_matches(reading, page)
            if isinstance(reading, Phrase) and (count := pages_with_pieces(reading, [each.folded for each in recent])):
                known = {match.boxes[0][:2] for match in found}
                pieced = self._interrupted_matches(reading, recent[-count:])
                found += (match for match in pieced if match.boxes[0][:2] not in known)
            matches += found
        if not page.folded.key:  # a phrase goes on over a page without text
            del recent[-1]

    @property
    def matches(self) -> list[Match]:
        """In the order of their pages. Those that were found in pieces are the last of their page."""
        return sorted(self._query.matches, key=lambda match: self._places[match.page_number])

    def _whole_matches(self, reading: Reading, page: _SearchedPage) -> list[Match]:
        if not (ranges := reading.find(page.folded, self._deadline)):
            return []
        self._budget.spend(_MATCH_SIZE * len(ranges))
        number, text = page.data.page_number, page.folded.text
        return [
            Match(reading.quote(text[start:end]), number, boxes, (number,) * len(boxes))
            for (start, end), boxes in zip(ranges, page.data.line_boxes(page.flow, ranges), strict=True)
        ]

    def _interrupted_matches(self, phrase: Phrase, pages: Sequence[_SearchedPage]) -> Iterator[Match]:
        from pdfcore.search.chains import ChainFinder

        for chain in ChainFinder(phrase, [page.segments for page in pages], self._deadline).chains():
            parts = [
                (pages[place].data, one_on_each_line([link.item for link in links]))
                for place, links in groupby(chain, attrgetter("page"))
            ]
            yield from self._match_in(phrase, parts)

    def _match_in(self, phrase: Phrase, parts: Sequence[tuple[PageData, list[int]]]) -> Iterator[Match]:
        """Yields the match that runs through all of a chain, if the gaps in its text are right too."""
        texts = [data.text(flow) for data, flow in parts]
        text = "\n".join(texts)
        for start, end in phrase.find(self._query.fold(text), self._deadline):
            if "\n" in text[start:end]:
                places: list[tuple[int, BBox]] = []
                offsets = accumulate((len(own) + 1 for own in texts), initial=0)
                for (data, flow), offset in zip(parts, offsets, strict=False):
                    (boxes,) = data.line_boxes(flow, [(start - offset, end - offset)])
                    places += ((data.page_number, box) for box in boxes)
                yield match_at(phrase.quote(text[start:end]), places[0][0], places)


def search_pages(reader: Reader, numbers: Iterable[int], text: str, regex: bool, case: bool) -> list[Match]:
    deadline = reader.handle.deadline()
    search = PageSearch(reader, Query(text, regex, case), deadline)
    for number in numbers:
        search.add(reader.read(number, PARTS, deadline, DEFAULT_PARAMS.word_margin, order=DEFAULT_ORDER))
    return search.matches
