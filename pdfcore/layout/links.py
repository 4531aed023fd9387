"""Puts the addresses of a page's links on the runs that they cover."""

from collections.abc import Sequence

from pdfcore._native import _objects
from pdfcore._native._objects import first_overlap, index_links, overlapping
from pdfcore.geometry import BBox
from pdfcore.records import Word
from pdfcore.runs import Run

_MOST_IN_A_CELL = 32  # links of one size that lie on each other; the first wins anyway


class LinkMap:
    """The links of a page, with an index that finds the one at a point."""

    def __init__(self, links: Sequence[tuple[BBox, str]]) -> None:
        self._boxes = [box for box, _ in links]
        self.addresses = tuple([address for _, address in links])
        self.index = index_links(self._boxes, _MOST_IN_A_CELL)

    def may_touch(self, box: BBox) -> bool:
        """A quick test, which is exact for a page with few links."""
        return len(self._boxes) > _MOST_IN_A_CELL or first_overlap(box, self._boxes) is not None

    def touched(self, boxes: list[BBox]) -> Sequence[int]:
        """Returns the indexes of the boxes that `may_touch` holds for."""
        return range(len(boxes)) if len(self._boxes) > _MOST_IN_A_CELL else overlapping(boxes, self._boxes)


def linked_runs(text: str, styled: Sequence[Run], words: list[Word], links: LinkMap) -> tuple[Run, ...]:
    """Returns the runs of a text split where links start and end, with their addresses; empty if no link is on it."""
    return _objects.linked_runs(words, text, tuple(styled), links.index, links.addresses, Run)
