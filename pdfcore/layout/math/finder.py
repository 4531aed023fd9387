"""Finds the formulas of a page."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pdfcore._native._objects import PageData, math_grammar
from pdfcore._patterns import LazyPattern
from pdfcore.geometry import BBox
from pdfcore.layout.math import signs, spelling, thresholds
from pdfcore.layout.math.displays import Candidate, choose_displays
from pdfcore.layout.math.fonts import Face
from pdfcore.limits import Deadline

_GRAMMAR = math_grammar(thresholds, signs, spelling)
_HAS_MATH_ITALICS = LazyPattern(r"(?i)^(cm|lm|sf|ec)")  # Computer Modern and its kin


class Formula(NamedTuple):
    text: str
    latex: str
    number: str = ""  # without its parentheses
    is_display: bool = False
    goes_on: bool = False  # with the formula that ends the line before


class FoundFormula(NamedTuple):
    formula: Formula
    glyphs: tuple[tuple[int, int], ...]  # the start and end of each stretch of them
    box: BBox
    baseline: float
    size: float
    font: int  # that of the text around it
    bars: tuple[BBox, ...]


@lru_cache(1024)
def _has_math_italics(name: str) -> bool:
    return _HAS_MATH_ITALICS.match(name) is not None


def find_formulas(
    page: PageData, faces: Sequence[Face], deadline: Deadline, find_tables: Callable[[], Sequence[BBox]]
) -> tuple[list[FoundFormula], Sequence[BBox]] | None:
    """Returns the formulas of a page that was read for its symbols, in the order of drawing, and its ruled tables.

    None if a formula is too intricate. `find_tables` is called only if the page has rules and lines with cells.
    """
    italics = bytes(map(_has_math_italics, page.fonts()))
    records = Candidate, Formula, FoundFormula
    return page.formulas(_GRAMMAR, bytes(faces), italics, deadline.check, find_tables, choose_displays, records)
