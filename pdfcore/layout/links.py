"""Puts the addresses of a page's links on the runs that they cover."""

from collections import defaultdict
from collections.abc import Sequence
from math import frexp

from pdfcore.geometry import BBox
from pdfcore.layout.patterns import HYPHENS
from pdfcore.records import Word
from pdfcore.runs import Run

_OPENERS, _CLOSERS = "([{<“‘\"'", ".,;:!?)]}>”’\"'"

_MOST_IN_A_CELL = 32  # links of one size that lie on each other; the first wins anyway
_FARTHEST = 1e9  # points

_Stretch = tuple[int, int, str]  # from, to, and the address


class LinkMap:
    """Finds the link at a point in constant time.

    Links of like width and height share a grid, whose cells are the next power of two larger, so each lies in four.
    """

    def __init__(self, links: Sequence[tuple[BBox, str]]) -> None:
        self._links = links
        self._grids: defaultdict[tuple[float, float], dict[tuple[float, float], list[int]]] = defaultdict(dict)
        for index, ((x0, y0, x1, y1), _) in enumerate(links):
            if -_FARTHEST < x0 <= x1 < _FARTHEST and -_FARTHEST < y0 <= y1 < _FARTHEST:
                width, height = 2.0 ** frexp(x1 - x0 + 1)[1], 2.0 ** frexp(y1 - y0 + 1)[1]
                grid = self._grids[width, height]
                for cell in {(x // width, y // height) for x in (x0, x1) for y in (y0, y1)}:
                    if len(inside := grid.setdefault(cell, [])) < _MOST_IN_A_CELL:
                        inside.append(index)

    def may_touch(self, box: BBox) -> bool:
        """A quick test, which is exact for a page with few links."""
        return len(self._links) > _MOST_IN_A_CELL or any([link.overlap(box) for link, _ in self._links])

    def address_at(self, x: float, y: float) -> str | None:
        first = len(self._links)
        for (width, height), grid in self._grids.items():
            for index in grid.get((x // width, y // height), ()):
                left, top, right, bottom = self._links[index][0]
                if index < first and top <= y <= bottom and left <= x <= right:
                    first = index
        return self._links[first][1] if first < len(self._links) else None


def _stretches(text: str, words: Sequence[Word], links: LinkMap) -> list[_Stretch]:
    """Returns the ranges of `text` whose words lie under a link, each with its address."""
    stretches: list[_Stretch] = []
    reached = 0
    is_open = False
    for word in words:
        letters = word.text.rstrip(HYPHENS) or word.text
        start = text.find(letters, reached, reached + len(letters) + 2)
        if start < 0:
            continue
        reached = start + len(letters)
        x0, y0, x1, y1 = word.bbox
        address = links.address_at((x0 + x1) / 2, (y0 + y1) / 2)
        if address and is_open and stretches[-1][2] == address:
            stretches[-1] = stretches[-1][0], reached, address
        elif address:
            stretches.append((start, reached, address))
        is_open = address is not None
    return [_without_punctuation(text, *stretch) for stretch in stretches]


def _without_punctuation(text: str, start: int, end: int, address: str) -> _Stretch:
    """Trims brackets and punctuation from the ends of a link, as they belong to the sentence."""
    label = text[start:end]
    core = label.lstrip(_OPENERS).rstrip(_CLOSERS)
    if not core or core.count("(") != core.count(")"):
        return start, end, address
    start += label.index(core)
    return start, start + len(core), address


def linked_runs(text: str, styled: Sequence[Run], words: Sequence[Word], links: LinkMap) -> tuple[Run, ...]:
    """Returns the runs of a text split where links start and end, with their addresses; empty if no link is on it."""
    stretches = _stretches(text, words, links)
    if not stretches:
        return ()
    runs = []
    start = 0
    stretches.reverse()
    for run in styled or [Run(text)]:
        end = start + len(run.text)
        while stretches and start < end and stretches[-1][0] < end:
            first, last, address = stretches.pop() if stretches[-1][1] <= end else stretches[-1]
            if first > start:
                runs.append(Run(text[start:first], *run[1:]))
            first, start = max(first, start), min(last, end)
            runs.append(Run._make((text[first:start], *run[1:-1], address)))
        if start < end:
            runs.append(run if end - start == len(run.text) else Run(text[start:end], *run[1:]))
        start = end
    return tuple(runs)
