"""Puts the addresses of a page's links on the runs that they cover."""

from collections.abc import Sequence
from itertools import pairwise

from pdfcore.blocks import Block, Run
from pdfcore.geometry import BBox
from pdfcore.records import Word

_OPENERS, _CLOSERS = "([{<“‘\"'", ".,;:!?)]}>”’\"'"

_Stretch = tuple[int, int, str]  # from, to, and the address


def _stretches(text: str, words: Sequence[Word], links: Sequence[tuple[BBox, str]]) -> list[_Stretch]:
    stretches: list[_Stretch] = []
    reached = 0
    is_open = False
    for word in words:
        letters = word.text.rstrip("-‐\u00ad") or word.text
        start = text.find(letters, reached, reached + len(letters) + 2)
        if start < 0:
            continue
        reached = start + len(letters)
        center = word.bbox.center()
        address = next((address for box, address in links if box.contains(center)), None)
        if address and is_open and stretches[-1][2] == address:
            stretches[-1] = stretches[-1][0], reached, address
        elif address:
            stretches.append((start, reached, address))
        is_open = address is not None
    return [_without_punctuation(text, *stretch) for stretch in stretches]


def _without_punctuation(text: str, start: int, end: int, address: str) -> _Stretch:
    """Brackets and stops around a link are the sentence's."""
    label = text[start:end]
    core = label.lstrip(_OPENERS).rstrip(_CLOSERS)
    if not core or core.count("(") != core.count(")"):
        return start, end, address
    start += label.index(core)
    return start, start + len(core), address


def with_links(block: Block, words: Sequence[Word], links: Sequence[tuple[BBox, str]]) -> Block:
    stretches = _stretches(block.text, words, links)
    if not stretches:
        return block
    runs = []
    start = 0
    for run in block.runs or [Run(block.text)]:
        end = start + len(run.text)
        cuts = {start, end, *(place for stretch in stretches for place in stretch[:2] if start < place < end)}
        for first, last in pairwise(sorted(cuts)):
            address = next((address for begin, stop, address in stretches if begin <= first < stop), None)
            runs.append(run._replace(text=block.text[first:last], link=address))
        start = end
    return block._replace(runs=tuple(runs))
