"""Finds where a place in a block's text stands in its Markdown."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate

from pdfcore._patterns import LazyPattern
from pdfcore.blocks import Block
from pdfcore.pipeline.source_map import TASK_MARK, formula_ranges, without_wordy_markup, word_extents

_TOKEN = LazyPattern(r"\S{1,16}")  # short, as a place inside one is found by counting
_FORMULA = "\ufffc"
_OPENING_MARKS = "*`~[<\\"


def _with_marks_for_formulas(text: str, ranges: Iterable[tuple[int, int]]) -> str:
    """Puts one character and blanks in each range, since a formula's LaTeX does not spell its text."""
    pieces, reached = list[str](), 0
    for start, end in ranges:
        pieces += text[reached:start], _FORMULA.ljust(end - start)
        reached = end
    return "".join(pieces) + text[reached:]


class MarkdownOffsets:
    """Follows the text of a block through `markdown`, which is that block's alone."""

    def __init__(self, block: Block, markdown: str) -> None:
        self._markdown, text = markdown, block.text
        self._formulas: list[tuple[int, int]] = []
        if block.kind != "code":
            starts = accumulate((len(run.text) for run in block.runs), initial=0)
            runs = zip(block.runs, starts, strict=False)
            self._formulas = [(start, start + len(run.text)) for run, start in runs if run.latex and run.text]
            if self._formulas:
                text = _with_marks_for_formulas(text, self._formulas)
                markdown = _with_marks_for_formulas(markdown, formula_ranges(markdown))
            markdown = without_wordy_markup(markdown)
        marker = block.marker.split()
        if marker and (task := TASK_MARK.match(markdown)):  # which stands for the marker
            marker, markdown = [], " " * task.end() + markdown[task.end() :]
        self._text, self._followed = text, markdown
        tokens = list(_TOKEN.finditer(text))
        self._starts = [token.start() for token in tokens]
        self._extents = list(word_extents([*marker, *(token[0] for token in tokens)], markdown))[len(marker) :]

    def _formula_around(self, place: int) -> tuple[int, int]:
        """The range of the formula that has the place inside it, or else the place itself. LaTeX cannot be cut."""
        index = bisect_left(self._formulas, (place, 0)) - 1
        return self._formulas[index] if index >= 0 and place < self._formulas[index][1] else (place, place)

    def start_at(self, place: int) -> int:
        """The offset of the first character from `place` on, with the marks that open before it."""
        place = self._formula_around(place)[0]
        index = bisect_right(self._starts, place) - 1
        if index >= 0 and self._starts[index] < place and self._text[place : place + 1].strip():
            first, last = self._extents[index]
            return max(self._followed.find(self._text[place], first + place - self._starts[index], last), first)
        index += index < 0 or self._starts[index] < place
        if index == len(self._starts):
            return len(self._markdown)
        offset, least = self._extents[index][0], self._extents[index - 1][1] if index else 0
        while offset > least and self._markdown[offset - 1] in _OPENING_MARKS:
            offset -= 1
        return min(offset, len(self._markdown))

    def end_at(self, place: int) -> int:
        """The offset after the last character before `place`, and after the marks that close there."""
        offset = self.start_at(self._formula_around(place)[1])
        while offset and self._markdown[offset - 1].isspace():
            offset -= 1
        return offset
