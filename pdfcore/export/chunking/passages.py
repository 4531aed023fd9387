"""Paragraphs as things that can be cut. Each part is a block again, so its Markdown is whole."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple

from pdfcore.blocks import JOINT_TEXTS, Block, Run
from pdfcore.geometry import BBox, enclosing
from pdfcore.pipeline.result import Result, block_words
from pdfcore.pipeline.source_map import words_in_slice

_SENTENCE_END = re.compile(r"(?:[.!?؟।][\"'”’)\]]*\s|[。！？][」』）]*|\n)\s*")
_LINE_END = re.compile(r"\n+")
_WORD_END = re.compile(r"\s+|[、，。！？]")


class Place(NamedTuple):
    page_number: int
    bbox: BBox | None


class _Origin(NamedTuple):
    """One of the blocks that a passage is joined from."""

    start: int  # in the passage's text
    block: int  # its index in the result's blocks


def around(boxes: Iterable[BBox | None]) -> BBox | None:
    return enclosing(known) if (known := list(filter(None, boxes))) else None


class Passage:
    """One block of the Markdown. Its places run from 0 to `end`, and here they count characters."""

    def __init__(self, block: Block, places: Sequence[Place] = ()) -> None:
        self.block = block
        self._places = places

    @property
    def end(self) -> int:
        return len(self.block.text)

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
        runs = self.block.runs
        starts = accumulate((len(run.text) for run in runs), initial=0)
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
        return block._replace(text=text.removesuffix("\n"), runs=tuple(_cut_runs(block.runs, start, end)))

    @property
    def caption(self) -> Sequence[str]:
        """The lines that each chunk with a part of it should have."""
        return ()

    def places(self, start: int, end: int) -> Sequence[Place]:
        return self._places

    def plainer(self, start: int) -> list["Passage"]:
        """The rest from `start` without the markup, which may be what takes the room; empty if it has none."""
        block = self.block
        if block.kind == "paragraph" and not block.runs:
            return []
        label = "" if start else block.marker or (block.figure and block.figure.alt) or ""
        text = f"{label} {block.text[start:]}".strip()
        return [Passage(Block("paragraph", text), self.places(start, self.end))]


def _cut_runs(runs: Sequence[Run], start: int, end: int) -> Iterator[Run]:
    for run, first in zip(runs, accumulate((len(run.text) for run in runs), initial=0), strict=False):
        if first < end and (text := run.text[max(start - first, 0) : end - first]):
            yield run if text == run.text else Run(text, *run[1:])


class Prose(Passage):
    """A block of a result, with those that continue it in later columns and pages."""

    def __init__(self, result: Result, index: int, block: Block) -> None:
        super().__init__(block)
        self._result = result
        self._origins = [_Origin(0, index)]

    def go_on_with(self, index: int) -> None:
        added = self._result.blocks[index]
        before = self.part(0, self.end - 1) if added.continuation == "hyphen" else self.block
        joint = JOINT_TEXTS.get(added.continuation, "")
        runs: tuple[Run, ...] = ()
        if before.runs or added.runs:
            runs = (*(before.runs or [Run(before.text)]), Run(joint), *(added.runs or [Run(added.text)]))
        self._origins.append(_Origin(len(before.text + joint), index))
        self.block = before._replace(text=before.text + joint + added.text, runs=tuple(run for run in runs if run.text))

    def places(self, start: int, end: int) -> list[Place]:
        places = []
        ends = [origin.start for origin in self._origins[1:]] + [self.end]
        for (first, index), last in zip(self._origins, ends, strict=True):
            block = self._result.blocks[index]
            if start <= first and end >= last:
                places.append(Place(block.page_number, block.bbox))
            elif self.block.text[max(start, first) : min(end, last)].strip():
                places.append(Place(block.page_number, self._box(index, start - first, end - first) or block.bbox))
        return places

    def _box(self, index: int, start: int, end: int) -> BBox | None:
        """Returns the box around the words in a stretch of one block's text."""
        block, words = self._result.blocks[index], block_words(self._result, index)
        shift = len(block.marker)
        as_is = block._replace(kind="code")  # the text is no Markdown, so nothing in it is markup
        found = words_in_slice(as_is, words, block.marker + block.text, start + shift if start > 0 else 0, end + shift)
        return around(word.bbox for word in found)
