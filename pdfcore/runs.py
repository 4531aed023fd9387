"""Text in its styles, as blocks and the cells of tables have it."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

SCRIPT_SIGNS = "0123456789+-=()"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"
PLAIN_SCRIPTS = str.maketrans(SUPERSCRIPTS + SUBSCRIPTS, 2 * SCRIPT_SIGNS)
"""For `str.translate`: Unicode's superscripts and subscripts as ASCII, one character for one."""
_TEXT, _STYLE = itemgetter(0), itemgetter(slice(1, None))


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


def text_of(runs: Iterable[Run]) -> str:
    return "".join(map(_TEXT, runs))


def merged(runs: Iterable[Run]) -> tuple[Run, ...]:
    """The runs with neighbours in one style joined; empty if all of them are plain."""
    joined: list[Run] = []
    is_plain = True
    for style, group in groupby(filter(_TEXT, runs), _STYLE):
        first, *rest = group
        joined.append(Run(first.text + text_of(rest), *style) if rest else first)
        is_plain = is_plain and not any(style)
    return () if is_plain else tuple(joined)
