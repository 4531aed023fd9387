"""Paragraphs as things that can be cut. Each part is a block again, so its Markdown is whole."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain
from operator import itemgetter
from typing import NamedTuple

from pdfcore._patterns import LazyPattern
from pdfcore.blocks import JOINT_TEXTS, Block, Run
from pdfcore.export.chunking.offsets import MarkdownOffsets
from pdfcore.geometry import BBox, enclosing
from pdfcore.pipeline.result import Placement, Result
from pdfcore.pipeline.source_map import BlockWords, word_extents
from pdfcore.records import Word
from pdfcore.runs import text_of

_SENTENCE_END = LazyPattern(r"(?:[.!?؟।][\"'”’)\]]*\s|[。！？][」』）]*|\n)\s*")
_LINE_END = LazyPattern(r"\n+")
_WORD_END = LazyPattern(r"\s+|[、，。！？]")


Span = tuple[int, int]  # a range of the document's Markdown


class Place(NamedTuple):
    page_number: int
    bbox: BBox | None


def around(boxes: Iterable[BBox | None]) -> BBox | None:
    return enclosing(known) if (known := list(filter(None, boxes))) else None


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text))


class Passage:
    """One block of the Markdown. Its places run from 0 to `end`, and here they count characters."""

    def __init__(self, block: Block, places: Sequence[Place] = (), span: Span = (0, 0)) -> None:
        self.block = block
        self._span = span
        self._places = places

    @property
    def end(self) -> int:
        return len(self.block.text)

    @cached_property
    def title(self) -> str:
        return " ".join(self.block.text.split())

    @cached_property
    def letters(self) -> str:
        return "" if self.block.table else letters_of(self.block.text)

    @cached_property
    def _run_starts(self) -> list[int]:
        return list(accumulate((len(run.text) for run in self.block.runs), initial=0))

    @cached_property
    def clean_cuts(self) -> Sequence[int]:
        """Where it is best cut: after a sentence, or a line of code."""
        return self._cuts(_LINE_END if self.block.kind == "code" else _SENTENCE_END)

    @cached_property
    def word_cuts(self) -> Sequence[int]:
        return self._cuts(_WORD_END)

    def _cuts(self, pattern: re.Pattern[str]) -> list[int]:
        text = self.block.text
        first, last = len(text) - len(text.lstrip()), len(text.rstrip())
        runs, starts = self.block.runs, self._run_starts
        formulas = [
            range(start + 1, start + len(run.text)) for run, start in zip(runs, starts, strict=False) if run.latex
        ]
        inside = set(chain.from_iterable(formulas))
        cuts = [found.end() for found in pattern.finditer(text, first)]
        return [cut for cut in cuts if cut < last and cut not in inside] + [self.end]

    def part(self, start: int, end: int) -> Block:
        block = self.block
        if (start, end) == (0, self.end):
            return block
        if start and block.kind in ("list_item", "figure"):  # the marker is written once
            block = block._replace(kind="paragraph")
        text = block.text[start:end]
        return block._replace(text=text.removesuffix("\n"), runs=tuple(self._cut_runs(start, end)))

    def _cut_runs(self, start: int, end: int) -> Iterator[Run]:
        runs, starts = self.block.runs, self._run_starts
        for index in range(bisect_right(starts, start) - 1, min(bisect_left(starts, end), len(runs))):
            run, first = runs[index], starts[index]
            if text := run.text[max(start - first, 0) : end - first]:
                yield run if len(text) == len(run.text) else Run(text, *run[1:])

    @property
    def caption(self) -> Sequence[str]:
        """The lines that each chunk with a part of it should have."""
        return ()

    def places(self, start: int, end: int) -> Sequence[Place]:
        return self._places

    def span(self, start: int, end: int) -> Span:
        return self._span

    def plainer(self, start: int) -> list["Passage"]:
        """The rest from `start` without the markup, which may be what takes the room; empty if it has none."""
        block = self.block
        if block.kind == "paragraph" and not block.runs:
            return []
        label = "" if start else block.marker or (block.figure and block.figure.alt) or ""
        text = f"{label} {block.text[start:]}".strip()
        return [Passage(Block("paragraph", text), self._places, self._span)]


class Prose(Passage):
    """A block of a result, with those that continue it in later columns and pages."""

    def __init__(self, first: Block, placements: Sequence[Placement], result: Result, words_of: BlockWords) -> None:
        self._result, self._words_of = result, words_of
        self._indexes = [placement.block for placement in placements]
        self._extents: dict[int, tuple[list[Word], list[tuple[int, int]]]] = {}
        block, self._starts = _joined([first, *(result.blocks[index] for index in self._indexes[1:])])
        super().__init__(block, (), (placements[0].start, placements[-1].end))

    @cached_property
    def _offsets(self) -> MarkdownOffsets:
        return MarkdownOffsets(self.block, self._result.markdown[slice(*self._span)])

    def span(self, start: int, end: int) -> Span:
        first, last = self._span
        if end < self.end:
            last = first + self._offsets.end_at(end)
        return (first + self._offsets.start_at(start) if start else first), last

    def plainer(self, start: int) -> list[Passage]:
        return [_Rest(each, self) for each in super().plainer(start)]

    def places(self, start: int, end: int) -> list[Place]:
        places = []
        for number in range(max(bisect_right(self._starts, start) - 1, 0), max(bisect_left(self._starts, end), 1)):
            first, last = (*self._starts[number : number + 2], self.end)[:2]
            block = self._result.blocks[index := self._indexes[number]]
            if start <= first and end >= last:
                places.append(Place(block.page_number, block.bbox))
            elif self.block.text[max(start, first) : min(end, last)].strip():
                places.append(Place(block.page_number, self._box(index, start - first, end - first) or block.bbox))
        return places

    def _box(self, index: int, start: int, end: int) -> BBox | None:
        """Returns the box around the words in a stretch of one block's text."""
        block = self._result.blocks[index]
        if index not in self._extents:
            words = self._words_of(index)
            self._extents = {index: (words, list(word_extents([w.text for w in words], block.marker + block.text)))}
        (words, extents), shift = self._extents[index], len(block.marker)
        first = bisect_right(extents, start + shift, key=itemgetter(1)) if start > 0 else 0
        return around(word.bbox for word in words[first : bisect_left(extents, end + shift, key=itemgetter(0))])


class _Rest(Passage):
    """The end of some prose without its markup. It stands where that does."""

    def __init__(self, plain: Passage, prose: Prose) -> None:
        super().__init__(plain.block)
        self._prose = prose
        self._shift = len(prose.block.text.rstrip()) - plain.end

    def _in_prose(self, start: int, end: int) -> Span:
        """A stretch that has only the label stands for the first character."""
        end = max(end, 1 - self._shift)
        return max(start + self._shift, 0), self._prose.end if end == self.end else end + self._shift

    def span(self, start: int, end: int) -> Span:
        return self._prose.span(*self._in_prose(start, end))

    def places(self, start: int, end: int) -> list[Place]:
        return self._prose.places(*self._in_prose(start, end)) or self._prose.places(0, self._prose.end)


def _joined(blocks: Sequence[Block]) -> tuple[Block, list[int]]:
    """Returns a block with those that continue it as one, and where each starts in its text."""
    if len(blocks) == 1:
        return blocks[0], [0]
    runs: list[Run] = []
    starts, length = list[int](), 0
    for block in blocks:
        if runs and block.continuation == "hyphen":
            runs[-1], length = Run(runs[-1].text[:-1], *runs[-1][1:]), length - 1
        elif starts and (joint := JOINT_TEXTS.get(block.continuation)):
            runs.append(Run(joint))
            length += len(joint)
        starts.append(length)
        runs += block.runs or [Run(block.text)]
        length += len(block.text)
    is_styled = any(block.runs for block in blocks)
    return blocks[0]._replace(text=text_of(runs), runs=tuple(run for run in runs if run.text and is_styled)), starts
