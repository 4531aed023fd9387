"""Has a page read with one word in the place of each formula, and puts the formulas back into its blocks.

A formula's glyphs stand on many baselines, which would break up lines and look like tables. The layout therefore sees a
stand-in, as wide as the formula, in letters of the Deseret alphabet, which pass for a word.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise, starmap
from zlib import crc32

from pdfcore._native._objects import PageData
from pdfcore._native.content import Fold, Segment
from pdfcore.blocks import Block
from pdfcore.layout.math.finder import Formula, FoundFormula
from pdfcore.layout.patterns import FIRST_STAND_IN, LAST_STAND_IN
from pdfcore.layout.source import PageSource
from pdfcore.limits import Deadline
from pdfcore.runs import FormulaRun, Run, merged, text_of
from pdfcore.table import Cell, Table

LETTER_WIDTH = 0.5  # ems; a stand-in has about as many letters as prose of its width
LONGEST_STAND_IN = 200

_FIRST_LETTER, _DIGITS, _NAME_LENGTH = (
    ord(FIRST_STAND_IN),
    39,
    4,
)  # a name in base 39, and the fortieth letter to fill up
_FILLER = LAST_STAND_IN
_STAND_IN = re.compile(f"([{chr(_FIRST_LETTER)}-{chr(_FIRST_LETTER + _DIGITS - 1)}]{{{_NAME_LENGTH}}}){_FILLER}*")
_ANY_LETTER = re.compile(f"[{chr(_FIRST_LETTER)}-{_FILLER}]")


def _name(formula: Formula, taken: Mapping[str, Formula]) -> str:
    """Names a formula by its content, so that a running head with one is the same on every page."""
    number = crc32(formula.latex.encode())
    while True:
        name = "".join([chr(_FIRST_LETTER + number // _DIGITS**place % _DIGITS) for place in range(_NAME_LENGTH)])
        if taken.get(name, formula) == formula:
            return name
        number += 1


def _inline_latex(formula: Formula) -> str:
    return rf"{formula.latex} \quad \text{{({formula.number})}}" if formula.number else formula.latex


def _between(runs: Sequence[Run], ends: Sequence[int], text: str, start: int, end: int) -> Iterator[Run]:
    """Yields the runs of `text[start:end]`. `ends` has where each of the text's runs ends."""
    for index in range(bisect_right(ends, start), len(runs)):
        if start >= end:
            return
        yield runs[index]._replace(text=text[start : min(end, ends[index])])
        start = ends[index]


class Formulas:
    """The formulas of one page, by the names of their stand-ins."""

    def __init__(self, by_name: Mapping[str, Formula], data: PageData) -> None:
        self._by_name = by_name
        self.alone: dict[int, Formula] = {}  # by item, those that have no other text in their segment
        for item, segment in enumerate(data.segments(Segment)):
            if found := _STAND_IN.fullmatch(segment.text):
                self.alone[item] = by_name[found[1]]

    def is_display(self, text: str) -> bool:
        found = _STAND_IN.fullmatch(text)
        return found is not None and self._by_name[found[1]].is_display

    def in_text(self, text: str) -> str:
        return text if text.isascii() else _STAND_IN.sub(lambda found: self._by_name[found[1]].text, text)

    def in_words(self, text: str) -> str:
        """The same for text in which a space ends a word."""
        return _STAND_IN.sub(lambda found: self._by_name[found[1]].text.replace(" ", ""), text)

    def _in_runs(self, text: str, runs: Sequence[Run]) -> tuple[str, tuple[Run, ...]]:
        """Returns the text and runs with the formulas in them. Each takes the style of its stand-in's first letter."""
        runs = runs or [Run(text)]
        ends = list(accumulate([len(run.text) for run in runs]))
        done: list[Run] = []
        reached = 0
        for found in _STAND_IN.finditer(text):
            done += _between(runs, ends, text, reached, found.start())
            reached, formula = found.end(), self._by_name[found[1]]
            style = runs[bisect_right(ends, found.start())]._replace(code=False)[1:]
            run = FormulaRun(formula.text, *style, latex=_inline_latex(formula))
            if formula.goes_on and len(done) > 1 and done[-1].text.isspace() and (start := done[-2]).latex:
                run = FormulaRun(f"{start.text} {run.text}", *start[1:], latex=f"{start.latex} {run.latex}")
                del done[-2:]
            done.append(run)
        done += _between(runs, ends, text, reached, len(text))
        return text_of(done), merged(done)

    def _in_cell(self, cell: Cell) -> Cell:
        if cell.text.isascii() or not _STAND_IN.search(cell.text):
            return cell
        text, runs = self._in_runs(cell.text, cell.runs)
        return cell._replace(text=text, runs=runs)

    def in_table(self, table: Table) -> Table:
        return table._replace(cells=tuple(map(self._in_cell, table.cells)), caption=self.in_text(table.caption))

    def in_block(self, block: Block) -> Block:
        if block.text.isascii() or not (found := _STAND_IN.search(block.text)):
            return block
        if block.kind == "formula":
            formula = self._by_name[found[1]]
            latex = rf"{formula.latex} \tag{{{formula.number}}}" if formula.number else formula.latex
            return block._replace(text=formula.text, runs=(FormulaRun(formula.text, latex=latex),))
        if block.kind == "code":
            return block._replace(text=self.in_text(block.text))
        text, runs = self._in_runs(block.text, block.runs)
        return block._replace(text=text, runs=runs)


def fold_formulas(
    data: PageData, found: Sequence[FoundFormula], source: PageSource, word_margin: float, deadline: Deadline
) -> tuple[PageData, Formulas | None]:
    """Returns the page with stand-ins, and its formulas; or the page as it is, if it has none."""
    if not found or _ANY_LETTER.search(data.text(list(range(data.segment_count)))):
        return data, None
    by_name: dict[str, Formula] = {}
    folds: list[Fold] = []
    for formula, (first, *others), box, baseline, size, font, _ in found:
        name = _name(formula, by_name)
        by_name[name] = formula
        length = min(round(box.width / (LETTER_WIDTH * size)), LONGEST_STAND_IN)
        folds += Fold(*first, box, baseline, size, font, name.ljust(length, _FILLER)), *starmap(Fold, others)
    folds.sort()
    if any([fold.end > following.first for fold, following in pairwise(folds)]):
        return data, None
    folded = source.read_folded(
        data.page_number, deadline, word_margin, folds, [bar for one in found for bar in one.bars]
    )
    # A stand-in that the engine has cut or merged would lose its formula.
    text = folded.text(list(range(folded.segment_count)))
    if sorted(_STAND_IN.findall(text)) != sorted([fold.text[:_NAME_LENGTH] for fold in folds if fold.text]):
        return data, None
    return (data, None) if _ANY_LETTER.search(_STAND_IN.sub("", text)) else (folded, Formulas(by_name, folded))
