"""Has a page read with one word in the place of each formula, and puts the formulas back into its blocks.

A formula's glyphs stand on many baselines, which would break up lines and look like tables. The layout therefore sees a
stand-in, as wide as the formula, in letters of the Deseret alphabet, which pass for a word.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from pdfcore._native._objects import PageData, make_folds, stand_in_names, unfold_runs, unfold_text
from pdfcore._native.content import Folds
from pdfcore.blocks import Block
from pdfcore.layout.math.finder import Formula, FoundFormula
from pdfcore.layout.patterns import LAST_STAND_IN
from pdfcore.layout.source import PageSource
from pdfcore.limits import Deadline
from pdfcore.runs import FormulaRun, Run, text_of
from pdfcore.table import Cell, Table

LETTER_WIDTH = 0.5  # ems; a stand-in has about as many letters as prose of its width
LONGEST_STAND_IN = 200

_FILLER = LAST_STAND_IN  # follows a stand-in's name, up to its length
_Holder = TypeVar("_Holder", Block, Cell)


class Formulas:
    """The formulas of one page, by the names of their stand-ins."""

    def __init__(self, by_name: Mapping[str, Formula], data: PageData) -> None:
        self._by_name = by_name
        self.alone = data.lone_formulas(by_name)  # by item, those that have no other text in their segment

    def is_display(self, text: str) -> bool:
        formula = self._by_name.get(text.rstrip(_FILLER))
        return formula is not None and formula.is_display

    def in_text(self, text: str) -> str:
        return text if text.isascii() else unfold_text(text, self._by_name, True)

    def in_words(self, text: str) -> str:
        """The same for text in which a space ends a word."""
        return unfold_text(text, self._by_name, False)

    def _in_runs(self, holder: _Holder) -> _Holder:
        runs = unfold_runs(holder.text, holder.runs or (Run(holder.text),), self._by_name, FormulaRun)
        return holder._replace(text=text_of(runs), runs=runs) if runs else holder

    def in_table(self, table: Table) -> Table:
        cells = tuple([cell if cell.text.isascii() else self._in_runs(cell) for cell in table.cells])
        return table._replace(cells=cells, caption=self.in_text(table.caption))

    def in_block(self, block: Block) -> Block:
        if block.text.isascii():
            return block
        if block.kind == "code":
            return block._replace(text=self.in_text(block.text))
        if block.kind == "formula" and (names := stand_in_names(block.text)):
            formula = self._by_name[names[0]]
            latex = rf"{formula.latex} \tag{{{formula.number}}}" if formula.number else formula.latex
            return block._replace(text=formula.text, runs=(FormulaRun(formula.text, latex=latex),))
        return self._in_runs(block)


def _names_on(data: PageData) -> list[str]:
    return stand_in_names(data.text(list(range(data.segment_count))))


def fold_formulas(
    data: PageData, found: Sequence[FoundFormula], source: PageSource, word_margin: float, deadline: Deadline
) -> tuple[PageData, Formulas | None]:
    """Returns the page with stand-ins, and its formulas; or the page as it is, if it has none."""
    if not found or _names_on(data) or not (made := make_folds(found, LETTER_WIDTH, LONGEST_STAND_IN)):
        return data, None
    by_name, names, arrays = made
    folded = source.read_folded(data.page_number, deadline, word_margin, Folds(*arrays))
    # A stand-in that the engine has cut or merged would lose its formula.
    return (folded, Formulas(by_name, folded)) if sorted(_names_on(folded)) == sorted(names) else (data, None)
