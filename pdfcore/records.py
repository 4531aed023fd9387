"""The text of a page as data. The engine fills these in by position, so new fields go at the end."""

from typing import Literal, NamedTuple

from pdfcore._tuples import keeping_length, numerous
from pdfcore.geometry import BBox, Color, Point


@numerous
class Char(NamedTuple):
    """One character. A gap between words is a space, whether or not one was drawn."""

    text: str
    bbox: BBox
    font_name: str
    font_size: float
    bold: bool
    italic: bool
    color: Color | None
    stroking_color: Color | None
    rotation: float
    """Degrees clockwise from left-to-right, as the page is shown."""
    run_id: int
    """Shared by the characters of one ``Tj`` or ``TJ``."""
    mcid: int | None
    """Joins the character to an element of :attr:`Document.structure`."""
    visible: bool


@numerous
class Word(NamedTuple):
    """Characters between two spaces."""

    text: str
    bbox: BBox
    page_number: int
    font_name: str
    font_size: float
    confidence: float | None = None
    """From 0 to 1 for a word from OCR, and otherwise ``None``."""


class Font(NamedTuple):
    """The font of a span."""

    name: str
    resource_name: str
    """What the page's content calls it, such as ``F1``."""
    weight: int
    """From 100 to 900."""
    bold: bool
    bold_source: Literal["name", "flags", "weight", "painted"] | None
    """What shows it to be bold; ``painted`` is text that is stroked or drawn twice."""
    italic: bool
    fixed_pitch: bool


@keeping_length(12, is_detail=True)
class Span(NamedTuple):
    """A stretch of one line in one style."""

    text: str
    bbox: BBox
    font: Font
    font_size: float
    color: Color | None
    rotation: float
    underline: bool
    strikeout: bool
    baseline_shift: float
    """Points above the line's baseline: positive in a superscript, negative in a subscript."""
    advance_known: bool
    """False if the font gives no widths, so that the box is an estimate."""
    mcid: int | None
    visible: bool = True
    origin: Point | None = None
    """Where its baseline starts: at its left end, if it is upright."""


@keeping_length(5, is_detail=True)
class TextLine(NamedTuple):
    """One line of one column. The font is that of most of its text."""

    text: str
    bbox: BBox
    font_name: str
    font_size: float
    rotation: float
    spans: tuple[Span, ...] = ()
    """Its text in its styles. A wide gap in the line parts two spans, and is in neither."""


class FontCoverage(NamedTuple):
    """How much of the text in one font could be read."""

    font_name: str
    shown: int
    """Codes drawn."""
    recovered: int
    """Codes that only the font program explained or, with the warning ``font_guessed``, their numbering."""
    unmapped: int
    """Codes that nothing explained, and that stand as U+FFFD."""
