"""The borders between a table's rows and columns, whether drawn or not."""

from bisect import bisect
from collections.abc import Iterable
from typing import NamedTuple

from pdfcore._native._objects import ruled_borders
from pdfcore.geometry import BBox
from pdfcore.layout.tables.upright_page import Phrase, Rule

_new = tuple.__new__  # four times as quick as calling a record's class


class Border(NamedTuple):
    """A line between two rows or two columns."""

    position: float
    ends: list[float]
    """The start and the end of each stretch of it that is drawn, in order."""

    @property
    def drawn_length(self) -> float:
        ends = self.ends
        return ends[1] - ends[0] if len(ends) == 2 else sum(ends[1::2]) - sum(ends[::2])

    def is_drawn_at(self, place: float) -> bool:
        return bisect(self.ends, place) % 2 == 1


def undrawn(position: float) -> Border:
    return _new(Border, (position, []))


def column_borders(
    verticals: Iterable[Rule], box: BBox, phrases: list[Phrase], snap: float, narrowest: float
) -> list[Border]:
    """Returns the borders that the rules make across the box, with its two edges.

    Rules merge into one border if they lie within `snap` of each other, or within `narrowest` with no phrase between
    them.
    """
    return ruled_borders(verticals, True, (box.x0, box.x1), phrases, (snap, narrowest), Border)


def row_borders(
    horizontals: Iterable[Rule], box: BBox, phrases: list[Phrase], snap: float, narrowest: float
) -> list[Border]:
    """The same as `column_borders`, from the top of the box down."""
    return ruled_borders(horizontals, False, (box.y0, box.y1), phrases, (snap, narrowest), Border)
