"""Reads the pages of a job before their turn, many in one call of the engine."""

from collections.abc import Sequence
from typing import NamedTuple

from pdfcore._native._objects import PageData
from pdfcore._native.content import PageReader
from pdfcore.errors import PdfError
from pdfcore.limits import Deadline

PAGES_PER_CALL = 32  # a few milliseconds of ordinary pages


class Reading(NamedTuple):
    """What is read of each page."""

    parts: int
    deadline: Deadline
    word_margin: float
    order: bytes | None


def run_length(numbers: Sequence[int], start: int, end: int) -> int:
    """Counts the pages from `numbers[start]` on that follow each other in the document, up to `end`."""
    first = numbers[start] - start
    return next((place for place in range(start + 1, end) if numbers[place] != first + place), end) - start


class ReadAhead:
    """Gives the pages of `numbers`, which must be asked for in that order. Some may be passed over.

    With `in_bulk`, the job reads no other pages in between, so its own thread may read many at a time too.
    """

    def __init__(self, reader: PageReader, numbers: Sequence[int], reading: Reading, in_bulk: bool) -> None:
        self._reader = reader
        self._numbers = numbers
        self._reading = reading
        self._in_bulk = in_bulk
        self._ready: dict[int, PageData | PdfError] = {}  # by place in `numbers`

    def take(self, place: int) -> PageData:
        """Returns the page `numbers[place]`."""
        if place not in self._ready:
            self._read(place, min(place + PAGES_PER_CALL, len(self._numbers)))
        page = self._ready.pop(place)
        if isinstance(page, PdfError):
            try:
                raise page
            finally:
                del page  # its traceback holds this frame
        return page

    def _read(self, start: int, end: int) -> None:
        count = run_length(self._numbers, start, end) if self._in_bulk else 1
        self._ready.update(enumerate(self._reader.read_many(self._numbers[start], count, *self._reading), start))

    def close(self) -> None:
        self._ready.clear()
