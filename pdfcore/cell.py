"""One cell of a table, as data."""

from typing import NamedTuple

from pdfcore._tuples import keeping_length
from pdfcore.geometry import BBox
from pdfcore.runs import Run


@keeping_length(7)
class Cell(NamedTuple):
    """One cell of a table, named by its first row and column."""

    text: str
    """A newline parts the lines of a paragraph, and a blank line parts paragraphs."""
    row: int
    column: int
    rowspan: int = 1
    colspan: int = 1
    bbox: BBox | None = None
    """``None`` in a format that has no pages."""
    page_number: int | None = None
    """The page that ``bbox`` is on."""
    runs: tuple[Run, ...] = ()
    """The same text in its styles and with its links; empty if all of it is plain. It is no part of the tuple."""
