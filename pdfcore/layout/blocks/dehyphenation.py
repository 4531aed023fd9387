"""Decides how each line of a paragraph joins the next: with a space, with nothing, or without its hyphen."""

from collections.abc import Sequence

from pdfcore._cached import cached
from pdfcore._native._objects import certain_joint
from pdfcore._patterns import LazyPattern
from pdfcore.blocks import Joint
from pdfcore.layout.blocks.hyphens import Hyphens
from pdfcore.layout.blocks.korean import KoreanBreaks, is_hangul
from pdfcore.layout.blocks.vocabulary import Vocabulary
from pdfcore.layout.patterns import FIRST_STAND_IN, HYPHENS, LAST_STAND_IN

_OPEN_URL = LazyPattern(r"(?:https?:|www\.)\S*[-/_=?&#%~:.]$")
_URL_REST = LazyPattern(r"[a-z0-9/]\S*[/.=_-]\w|//|[a-z0-9]+/")


def is_unspaced(character: str) -> bool:
    """Tells whether the character is Chinese, Japanese or Thai. These scripts put no spaces between words."""
    return "\u2e80" <= character <= "\u9fff" or "\uff00" <= character <= "\uff9f" or "\u0e00" <= character <= "\u0e7f"


class Joiner:
    """Joins the lines of one document. `sample` is some of its text in UTF-8, with a newline after each line.

    `last_spaces` tells for each Korean line of the sample whether a space was drawn after it.
    """

    def __init__(self, sample: bytes, last_spaces: Sequence[bool] = ()) -> None:
        self._sample = sample
        self._last_spaces = last_spaces

    @cached
    def _hyphens(self) -> Hyphens:
        return Hyphens(self._sample, Vocabulary(self._sample))

    @cached
    def _korean(self) -> KoreanBreaks:
        return KoreanBreaks(self._sample.decode(), self._last_spaces)

    def joint(self, line: str, following: str, has_space: bool | None = None) -> Joint:
        """Returns how `line` joins `following`. No space is put inside a URL, or in a script that has none.

        `has_space` tells whether a space was drawn after the line, if that is known.
        """
        last = line[-1]
        if last in HYPHENS:
            is_at_formula = FIRST_STAND_IN <= max(line[-2:-1], following[:1]) <= LAST_STAND_IN and line[-2:-1] != " "
            return "tight" if is_at_formula else self._hyphens.joint(line, following)
        if joint := certain_joint(line, following):
            return joint
        if is_hangul(last):
            return "tight" if self._korean.is_inside_word(line, following, has_space) else "space"
        if _OPEN_URL.search(line.rpartition(" ")[2][:500]):
            return "tight" if last not in "/.:?" or _URL_REST.match(following) else "space"
        return "space"
