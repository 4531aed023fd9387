"""Finds the cells of a table's body that span columns or rows, where a rule is left out or a label is centred."""

from pdfcore.layout.lines import CROSS_COLUMN_SHIFT
from pdfcore.layout.patterns import HYPHENS
from pdfcore.layout.tables.entries import Placed, Row
from pdfcore.layout.tables.rows import WIDEST_LEADING
from pdfcore.layout.tables.upright_page import Phrase

MOSTLY_DRAWN = 0.5  # share of a border's length; where less is drawn, a gap in it does not mean a span
OFF_CENTRE = 0.45  # ems that the label of several rows may stand from their middle
SECTION_OFF_CENTRE = 1.5  # ems that the heading of a section may stand from the middle of its columns
LABEL_COLUMNS = 2

_SPANS = MOSTLY_DRAWN, OFF_CENTRE, SECTION_OFF_CENTRE, WIDEST_LEADING, CROSS_COLUMN_SHIFT, LABEL_COLUMNS
_OPEN_ENDS = (*HYPHENS, ",", "/", "&", "–", " and", " or", " of", " the", " for", " in", " to", " with")


def carries_on(upper: Phrase, lower: Phrase) -> bool:
    """Tells whether the wording shows that `upper` continues in `lower`."""
    is_open = len(upper.text) > 1 and upper.text.endswith(_OPEN_ENDS) and upper.text[-2] not in HYPHENS
    return is_open or lower.text[0].islower() or lower.text[0] == "("


def body_rows(placed: Placed, are_ruled: bool) -> list[Row]:
    """Returns the entries of the rows that `find_rows` found, with their spans; see csrc/kernel/table_spanning.c.

    If the rows `are_ruled`, a gap in a rule joins the cells above and below it.
    """
    return placed.lines.make_rows(_SPANS, are_ruled, carries_on)
