"""Text in its styles, as blocks and the cells of tables have it."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from pdfcore._tuples import WithAttributes

SCRIPT_SIGNS = "0123456789+-=()"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"
PLAIN_SCRIPTS = str.maketrans(SUPERSCRIPTS + SUBSCRIPTS, 2 * SCRIPT_SIGNS)
"""For `str.translate`: Unicode's superscripts and subscripts as ASCII, one character for one."""
_TEXT = itemgetter(0)


class Run(NamedTuple):
    """A stretch of a block's or a cell's text in one style."""

    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    strikeout: bool = False
    superscript: bool = False
    subscript: bool = False
    link: str | None = None
    """The address, as the document gives it."""

    @property
    def latex(self) -> str | None:
        """The LaTeX of a run that is a formula. Its ``text`` then has the formula's characters in a line."""
        return None


class FormulaRun(WithAttributes, Run):
    """A run that is one formula. Its LaTeX is no part of the tuple."""

    _all_fields = (*Run._fields, "latex")
    latex: str = ""  # which hides the property

    def __new__(cls, *fields: Any, latex: str = "", **named: Any) -> "FormulaRun":
        run: Any = Run.__new__(cls, *fields, **named)
        vars(run)["latex"] = latex
        return run  # type: ignore[no-any-return]


def _style(run: Run) -> tuple[object, ...]:
    return run[1:] if type(run) is Run else (*run[1:], object())  # a formula is like no other run


def text_of(runs: Iterable[Run]) -> str:
    return "".join(map(_TEXT, runs))


def merged(runs: Iterable[Run]) -> tuple[Run, ...]:
    """The runs with neighbours in one style joined; empty if all of them are plain."""
    joined: list[Run] = []
    is_plain = True
    for style, group in groupby(filter(_TEXT, runs), _style):
        first, *rest = group
        joined.append(Run(first.text + text_of(rest), *first[1:]) if rest else first)
        is_plain = is_plain and not any(style)
    return () if is_plain else tuple(joined)
