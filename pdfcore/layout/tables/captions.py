"""Finds the title of a table and its line of units, in the text above or below it."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from pdfcore._native._objects import caption_lines
from pdfcore._patterns import LazyPattern
from pdfcore.geometry import BBox
from pdfcore.layout.lines import CROSS_COLUMN_SHIFT
from pdfcore.layout.patterns import UNITS, has_caption_label, has_table_label
from pdfcore.layout.tables.upright_page import UprightPage

# In ems of the table's text.
REACH = 12.0  # how far from the table its caption may start
WIDEST_GAP = 3.5  # from the table to the middle of the nearest line
WIDEST_STEP = 2.6  # between the lines of a title, in their own ems like the next two
LEADING = 1.5  # between the lines of one paragraph
OFF_CENTRE = 1.5

LARGER = 1.1  # times the table's size, for a title that is not bold
MOST_TITLE_LINES = 4
LONGEST_UNITS = 120  # characters; a longer line only mentions an amount
LONGEST_LOWER_CASE = 50  # characters; a longer line that starts so is the end of a sentence
WIDEST_CENTRED = 0.8  # share of the table's width; a full line of prose is centred too

_LABEL_INITIALS = "TECSТ表"
_OTHER_LABEL = LazyPattern(r"(?:Schedule|SCHEDULE|Statement|Tabla) [A-Z\d][\d.-]*(?:$|[.:]| [^a-z])")
_PERIOD = LazyPattern(
    r"(?i)\(?(?:for the [\w -]{0,30})?(?:(?:years?|months|quarter|period) end(?:ed|ing)|as (?:at|of)) "
)
_SENTENCE_END = LazyPattern(r"(?<=[^A-Z\s]{2}[.!?]) (?=[A-Z])")


class _Line(NamedTuple):
    text: str
    left: float
    right: float
    middle: float
    size: float
    bold: bool
    is_whole: bool
    """Whether it has no gap."""


def find_caption(page: UprightPage, box: BBox, em: float, tables: list[BBox]) -> str:
    """Returns the caption of the table in `box`, or "". `tables` are the boxes of all tables on the page."""
    x0, y0, x1, y1 = box
    top, bottom = -inf, inf  # as far as the next tables in its column
    for left, other_top, right, other_foot in tables:
        if left < x1 and right > x0:
            top = other_foot if top < other_foot <= y0 else top
            bottom = other_top if y1 <= other_top < bottom else bottom
    above = _near_lines(page, box, max(top, y0 - REACH * em), y0, em, is_above=True)
    labels = [index for index, line in enumerate(above) if line.text[0] in _LABEL_INITIALS and _is_label(line)]
    if labels and above[labels[-1]].middle - top > y0 - above[-1].middle:
        title, *notes = _paragraphs(above[labels[-1] :])
        if len(notes) < 3 or _units(notes):
            subtitles = [_text(lines) for lines in notes if _is_subtitle(lines)]
            return "\n".join(filter(None, dict.fromkeys([_text(title), *subtitles, _units(notes)])))
    under = page.within((x0, y1, x1, min(bottom, y1 + WIDEST_GAP * em)))
    if under and any([page.data.text([segment])[:1] in _LABEL_INITIALS for segment in under[:MOST_TITLE_LINES]]):
        below = _near_lines(page, box, y1, min(bottom, y1 + REACH * em), em, is_above=False)
        if below and _is_label(below[0]):
            title = next(_paragraphs(below))
            if title[0].middle - y1 < bottom - title[-1].middle:
                return _text(title)
    return "" if labels or not above else _unlabelled(above, box, em)


def _near_lines(page: UprightPage, box: BBox, top: float, bottom: float, em: float, is_above: bool) -> list[_Line]:
    """Returns the lines between two heights that reach over the table's box, from the top.

    Seen from the table, they end at the first wide gap.
    """
    x0, _, x1, _ = box
    if not (segments := page.free_within((2 * x0 - x1, top, 2 * x1 - x0, bottom))):
        return []
    steps = CROSS_COLUMN_SHIFT, WIDEST_GAP * em, WIDEST_STEP
    return caption_lines(page.whole(segments), (x0, x1), bottom if is_above else top, is_above, steps, _Line)


def _is_label(line: _Line) -> bool:
    return (has_caption_label(line.text) and has_table_label(line.text)) or bool(_OTHER_LABEL.match(line.text))


def _is_subtitle(lines: list[_Line]) -> bool:
    """Tells whether a paragraph under a label is the title itself, or says which period the table covers."""
    return len(lines) <= 2 and all(line.is_whole for line in lines) and not lines[-1].text.endswith((".", ":", "]"))


def _is_units(line: _Line) -> bool:
    """Tells whether the line gives a table's units or its period, and does not only mention them."""
    if len(line.text) >= LONGEST_UNITS or (line.text[0].islower() and len(line.text) > LONGEST_LOWER_CASE):
        return False
    return bool(UNITS.search(line.text) or _PERIOD.match(line.text))


def _paragraphs(lines: list[_Line]) -> Iterator[list[_Line]]:
    """Groups lines from the top. A paragraph ends at a gap, a change of size, or a bracket that gives units."""
    start = 0
    for end in range(1, len(lines)):
        above, line = lines[end - 1 : end + 1]
        is_apart = line.middle - above.middle > LEADING * line.size or abs(line.size - above.size) > above.size / 20
        if is_apart or (line.text[0] in "([" and _is_units(line)):
            yield lines[start:end]
            start = end
    if lines:
        yield lines[start:]


def _text(lines: list[_Line]) -> str:
    return " ".join([line.text for line in lines])


def _units(paragraphs: list[list[_Line]]) -> str:
    """Returns the first sentence that states units."""
    sentences = (sentence for lines in paragraphs for sentence in _SENTENCE_END.split(_text(lines)))
    return next(filter(UNITS.search, sentences), "")


def _unlabelled(above: list[_Line], box: BBox, em: float) -> str:
    """Returns the title and units right above a table, or else the sentence that leads to it and gives its units."""
    count = 0
    for line in reversed(above[-MOST_TITLE_LINES:]):
        is_centred = abs(line.left + line.right - box.x0 - box.x1) < 2 * OFF_CENTRE * line.size
        stands_out = line.bold or line.size > LARGER * em or line.text.isupper()
        is_title = stands_out or (is_centred and line.right - line.left < WIDEST_CENTRED * box.width)
        if not line.is_whole:
            break
        may_be_units = line.text[0] in "([" or not line.text.endswith((".", ":"))
        if not ((is_title and not line.text.endswith((".", ","))) or (may_be_units and _is_units(line))):
            break
        count += 1
    if not (count or above[-1].text.endswith(":")):
        return ""
    paragraphs = list(_paragraphs(above))
    if paragraphs and count < len(paragraphs[-1]):  # the end of running text, which may be larger than the table's
        sentence = _SENTENCE_END.split(_text(paragraphs[-1]))[-1]
        if sentence.endswith(":") and UNITS.search(sentence):
            return sentence
        count = count if above[-1].bold or _is_units(above[-1]) else 0
    return "\n".join(map(_text, _paragraphs(above[len(above) - count :])))
