"""A table's text once it is assigned to columns. The kernels in csrc/kernel/table_grid.h fill these records."""

from collections.abc import Sequence
from typing import NamedTuple

from pdfcore._native._objects import TableLines, place_phrases
from pdfcore.layout.lines import CROSS_COLUMN_SHIFT
from pdfcore.layout.tables.borders import Border
from pdfcore.layout.tables.upright_page import MIDDLE, Phrase

OVERHANG = 0.15  # ems that text may reach over a border


class Entry(NamedTuple):
    """The text of a cell, or of one line of it, in the columns from `first` to `last`."""

    first: int
    last: int
    phrases: tuple[Phrase, ...]
    """Line by line."""
    rowspan: int = 1


Row = Sequence[Entry]
"""The entries that start in a row, from the left. A place without one is an empty cell, unless a span covers it."""


class PlacedLine(NamedTuple):
    """A line of a table, with its phrases assigned to columns."""

    baseline: float
    size: float
    band: int
    """How many rules between rows stand above it."""
    score: float
    """The model's log-odds that it starts a row. It is infinite under a rule and in the header."""
    entries: tuple[Entry, ...]

    @property
    def middle(self) -> float:
        return self.baseline - MIDDLE * self.size


class ColumnText(NamedTuple):
    """What one column holds under the header. Without text, its `left` is beyond its `right`."""

    left: float
    right: float
    entries: int
    numbers: int
    signs_moved: int
    """Currency signs and brackets that stand in it, and went to the column of their number."""


class Placed(NamedTuple):
    """The lines of a table, and its columns."""

    lines: "TableLines[PlacedLine, Entry]"
    columns: list[ColumnText]
    header_lines: int
    bands: list[int]
    """The band of each line."""


_RECORDS = TableLines, PlacedLine, Entry, ColumnText


def place(phrases: list[Phrase], columns: list[Border], rules: list[Border], header_end: float) -> Placed:
    """Assigns the phrases to lines and columns. `columns` and `rules` include the table's edges.

    The lines have no scores until `PageData.score_rows` gives them.
    """
    return tuple.__new__(
        Placed, place_phrases(phrases, columns, rules, header_end, (CROSS_COLUMN_SHIFT, OVERHANG), _RECORDS)
    )
