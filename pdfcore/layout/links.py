"""Puts the addresses of a page's links on the runs that they cover."""

from collections.abc import Sequence

from pdfcore._native._objects import first_overlap, index_links, linked_stretches, overlapping
from pdfcore.geometry import BBox
from pdfcore.records import Word
from pdfcore.runs import Run

_OPENERS, _CLOSERS = "([{<“‘\"'", ".,;:!?)]}>”’\"'"

_MOST_IN_A_CELL = 32  # links of one size that lie on each other; the first wins anyway

_new = tuple.__new__  # four times as quick as calling a record's class

_Stretch = tuple[int, int, str]  # from, to, and the address


class LinkMap:
    """The links of a page, with an index that finds the one at a point."""

    def __init__(self, links: Sequence[tuple[BBox, str]]) -> None:
        self._boxes = [box for box, _ in links]
        self._addresses = [address for _, address in links]
        self._index = index_links(self._boxes, _MOST_IN_A_CELL)

    def may_touch(self, box: BBox) -> bool:
        """A quick test, which is exact for a page with few links."""
        return len(self._boxes) > _MOST_IN_A_CELL or first_overlap(box, self._boxes) is not None

    def touched(self, boxes: list[BBox]) -> Sequence[int]:
        """Returns the indexes of the boxes that `may_touch` holds for."""
        return range(len(boxes)) if len(self._boxes) > _MOST_IN_A_CELL else overlapping(boxes, self._boxes)

    def stretches(self, text: str, words: list[Word]) -> list[_Stretch]:
        """Returns the ranges of `text` whose words lie under a link, each with its address."""
        return linked_stretches(text, words, self._index, self._addresses)


def _without_punctuation(text: str, start: int, end: int, address: str) -> _Stretch:
    """Trims brackets and punctuation from the ends of a link, as they belong to the sentence."""
    label = text[start:end]
    core = label.lstrip(_OPENERS).rstrip(_CLOSERS)
    if not core or core.count("(") != core.count(")"):
        return start, end, address
    start += label.index(core)
    return start, start + len(core), address


def linked_runs(text: str, styled: Sequence[Run], words: list[Word], links: LinkMap) -> tuple[Run, ...]:
    """Returns the runs of a text split where links start and end, with their addresses; empty if no link is on it."""
    stretches = links.stretches(text, words)
    if not stretches:
        return ()
    runs = []
    start = 0
    stretches = [_without_punctuation(text, *stretch) for stretch in reversed(stretches)]
    for run in styled or [Run(text)]:
        end = start + len(run.text)
        while stretches and start < end and stretches[-1][0] < end:
            first, last, address = stretches.pop() if stretches[-1][1] <= end else stretches[-1]
            if first > start:
                runs.append(_new(Run, (text[start:first], *run[1:])))
            first, start = max(first, start), min(last, end)
            runs.append(_new(Run, (text[first:start], *run[1:-1], address)))
        if start < end:
            runs.append(run if end - start == len(run.text) else _new(Run, (text[start:end], *run[1:])))
        start = end
    return tuple(runs)
