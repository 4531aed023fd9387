"""Looks for the wording of a margin line on the pages around it.

The running head of a chapter that the sample missed comes back on the next pages, or repeats a title. A line that does
neither says something of its own, such as that this one account is overdue.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pdfcore._cached import cached
from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore.catalog.records import TOCEntry
from pdfcore.errors import FormatError, LimitError
from pdfcore.layout.blocks.margin_lines import MarginLine
from pdfcore.layout.lines import CROSS_COLUMN_SHIFT
from pdfcore.layout.patterns import DIGITS, PAGE_NUMBER, ROMAN_PAGE_BY_TITLE, TITLE_PREFIX
from pdfcore.layout.source import PageSource
from pdfcore.limits import Deadline

NEIGHBOURS = (2, -2, -1, 1)  # left and right pages have different heads, so the next but one is the likeliest
KEPT_PAGES = 8  # enough to read each page once, when they are asked for in order
LONGEST_TITLE = 200  # characters


class _Wording(NamedTuple):
    """The forms of a text that are compared."""

    whole: str
    title: str  # without the label or number of its chapter
    in_step: str  # with each number less the page's index, so that page numbers compare equal


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def _title(text: str) -> str:
    prefix = TITLE_PREFIX.match(text, 0, LONGEST_TITLE)
    return _squeezed(text[prefix.end() :] if prefix else text)


def _wording(text: str, page_number: int) -> _Wording:
    text = ROMAN_PAGE_BY_TITLE.sub("", text)
    whole = _squeezed(text)
    return _Wording(whole, _title(text), DIGITS.sub(lambda number: f"\0{int(number[0]) - page_number}", whole))


def _is_among(wording: _Wording, texts: Sequence[str], page_number: int) -> bool:
    """Tells whether one of a page's texts has the wording, or is the title that it repeats."""
    clue = max(DIGITS.split(wording.title), key=len)
    for text in texts:
        if clue in _squeezed(text):
            other = _wording(text, page_number)
            if wording.whole in other[:2] or wording.title == other.whole or wording.in_step == other.in_step:
                return True
    return False


class Recurrence:
    """Searches the pages of one document, and reads them as it needs to."""

    def __init__(
        self, source: PageSource, outline: Mapping[int, Sequence[TOCEntry]], word_margin: float, deadline: Deadline
    ) -> None:
        self._source = source
        self._outline = outline
        self._word_margin = word_margin
        self._deadline = deadline
        self._pages: dict[int, list[str]] = {}
        self._asked: set[tuple[int, str]] = set()  # the page and text of earlier lines, which spare most reading

    @cached
    def _titles(self) -> frozenset[str]:
        return frozenset(_title(entry.title) for entries in self._outline.values() for entry in entries)

    def _texts(self, page_number: int) -> list[str]:
        if page_number not in self._pages:
            if len(self._pages) >= KEPT_PAGES:
                del self._pages[next(iter(self._pages))]
            try:
                data = self._source.read(page_number, content.TEXT, self._deadline, self._word_margin)
                self._pages[page_number] = [segment.text for segment in data.segments(content.Segment)]
            except (FormatError, LimitError):  # raised again if that page is asked for
                self._deadline.check()
                self._pages[page_number] = []
        return self._pages[page_number]

    def __call__(self, line: MarginLine, data: PageData) -> bool | None:
        """Tells whether all the line says is said again nearby. None if the pages around have no text to tell by."""
        page = data.page_number
        others = [page + step for step in NEIGHBOURS if 0 <= page + step < self._source.page_count]
        self._asked.add((page, line.text))
        if any((other, line.text) in self._asked for other in others):
            return True
        first = line.parts[0]
        own, rest = list[str](), list[str]()
        for text, _, _, baseline, size, *_ in data.segments(content.Segment):
            is_own = abs(baseline - first.baseline) <= CROSS_COLUMN_SHIFT * max(size, first.size) and text in line.text
            (own if is_own else rest).append(text)
        for text in own:
            self._deadline.check()
            wording = _wording(text, page)
            if PAGE_NUMBER.fullmatch(text) and len(own) > 1:
                continue
            if wording.title in self._titles or _is_among(wording, rest, page):
                continue
            if not any(_is_among(wording, self._texts(other), other) for other in others):
                return False if any(map(self._texts, others)) else None
        return bool(own)
