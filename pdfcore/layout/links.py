"""Puts the addresses of a page's links on the runs that they cover."""

from collections.abc import Sequence

from pdfcore.geometry import BBox
from pdfcore.layout.patterns import HYPHENS
from pdfcore.records import Word
from pdfcore.runs import Run

_OPENERS, _CLOSERS = "([{<“‘\"'", ".,;:!?)]}>”’\"'"

_Stretch = tuple[int, int, str]  # from, to, and the address


def _stretches(text: str, words: Sequence[Word], links: Sequence[tuple[BBox, str]]) -> list[_Stretch]:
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
        x, y, address = (x0 + x1) / 2, (y0 + y1) / 2, None
        for (left, top, right, bottom), target in links:
            if top <= y <= bottom and left <= x <= right:
                address = target
                break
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


def linked_runs(
    text: str, styled: Sequence[Run], words: Sequence[Word], links: Sequence[tuple[BBox, str]]
) -> tuple[Run, ...]:
    """Returns the runs of a text split where links start and end, with their addresses; empty if no link is on it."""
    stretches = _stretches(text, words, links)
    if not stretches:
        return ()
    runs = []
    start = 0
    for run in styled or [Run(text)]:
        end = start + len(run.text)
        for first, last, address in stretches:
            if first < end and last > start:
                if first > start:
                    runs.append(Run(text[start:first], *run[1:]))
                first, start = max(first, start), min(last, end)
                runs.append(Run._make((text[first:start], *run[1:-1], address)))
        if start < end:
            runs.append(run if end - start == len(run.text) else Run(text[start:end], *run[1:]))
        start = end
    return tuple(runs)
