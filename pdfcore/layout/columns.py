"""Finds a page's columns by recursive XY-cut, and holds the one rule for whether a gutter parts columns.

A gutter is a vertical strip of white between texts. It may part two columns, or two cells of a row. The rule tells
them apart by whether each side is running text, and by whether the producer drew the sides row by row. Many OCR
engines list any page row by row, so in their text that order is no sign of a table, and the baselines decide.

The rule is `choose_cuts`. A page of a form has hundreds of gutters, so the rule is applied once to each set of signs
that a gutter can show, and a kernel looks the answers up as it measures.
"""

from functools import lru_cache
from struct import pack
from typing import NamedTuple

from pdfcore._native._objects import PageData
from pdfcore.layout.params import DEFAULT_PARAMS

NARROWEST_GUTTER = 0.6  # ems; less is a stretched space
# A line of running text nearly fills its column, with a few words or, in scripts without spaces, many characters.
FULL_LINE_SHARE, FULL_LINE_EMS, FULL_LINE_WORDS = 0.75, 10.0, 3
PARAGRAPH_STEP = 1.7  # ems between baselines; the lines of a paragraph are closer

PROSE_FULL_LINES = 0.6  # of all lines; the rest are headings and the ends of paragraphs
FEWER_FULL_LINES = 0.5  # enough if the order is no sign of rows: the sides were drawn apart, or come from OCR
PROSE_LINES = 3  # full ones; fewer may as well be a long cell of a table
ALIGNED_PROSE_LINES = 4  # where the sides share their baselines, as three rows of long cells do
MANY_PROSE_LINES = 10  # so many full lines are prose among any number of short ones, unless they stand in rows
PROSE_WIDTH_RATIO = 2.3  # a column may stand beside one of double width; labels and their explanations differ more
WIDE_PROSE_EMS = 11.0  # narrower text may be wrapped cells, unless more prose stands beside it
NARROW_CELL_EMS = 6.0  # numbers, bullets and short labels belong to the line beside them
ALIGNED_LINES = 0.9  # of the shorter side, for it to be one cell of each row
CROSSINGS_IN_COLUMNS = 2  # the step to the next column, and one for a header or a float
CROSSINGS_IN_ROWS = 1 / 3  # of the lines; a producer that crosses so often draws row by row
LEVEL_IN_ROWS = 0.6  # of the lines or paragraphs from OCR, that are level in rows; chance makes up to 0.4 level
PARAGRAPH_LINES = 2  # on average; shorter paragraphs may be labels or values

# White across both columns ends them if it is this wide, or cuts off no more than a header or footer.
SECTION_GAP_EMS, FURNITURE_GAP_EMS, FURNITURE_ITEMS = 2.5, 1.2, 3
DEEPEST_CUT = 40  # real pages need under twenty cuts within cuts; this bounds the time on others
MOST_WORK = 10_000_000  # visits to an item: a dense form takes a hundredth; what is still uncut then reads across

# The certainty that a gutter parts columns, for each kind of evidence. It must exceed 1 - `boxes_flow`.
DRAWN_APART, BOTH_PROSE, UNCLEAR, CELLS = 0.9, 0.7, 0.3, 0.1

# The signs of a gutter, as csrc/kernel/gutter_signs.c tells them by the thresholds above.
IS_PROSE = 1  # both sides are running text, of about one width
HAS_NARROW_CELLS = 2  # the sides share their baselines, and one is narrow
IS_DRAWN_APART = 4  # the producer drew one side and then the other
IS_DRAWN_BY_ROWS = 8  # it often went across the gutter along one baseline
IS_DRAWN_TOP_DOWN = 16  # it often went across, whether or not the baselines agree
# An OCR engine listed two texts together that are no rows of cells: one is running text, and their lines, or else the
# starts of their paragraphs, are not level.
IS_OFFSET_IN_OCR = 32
_SETS_OF_SIGNS = 64

CUT_SECTIONS, CUT_IN_ROWS, CUT_ALONG = 1, 2, 4  # see csrc/kernel/columns.h


class Gutter(NamedTuple):
    """A gutter, with the lines of text before and after it."""

    x: float
    top: float
    bottom: float
    lines_before: int
    lines_after: int
    wide_prose_sides: int
    """How many of the sides are running text, and too wide to be taken for wrapped cells."""
    signs: int


def choose_cuts(signs: int, boxes_flow: float) -> int:
    """Returns the cuts to try at a gutter with these signs. The tallest gutter at which one can be made is taken."""
    # Two texts that are offset in OCR are cut like two that were drawn row by row.
    is_prose = signs & (IS_PROSE | IS_OFFSET_IN_OCR)
    by_rows = signs & (IS_DRAWN_BY_ROWS | IS_OFFSET_IN_OCR) or (is_prose and signs & IS_DRAWN_TOP_DOWN)
    if by_rows:
        certainty = BOTH_PROSE if is_prose else CELLS
    elif signs & HAS_NARROW_CELLS:
        certainty = UNCLEAR
    else:
        certainty = DRAWN_APART
    if certainty <= 1 - boxes_flow:
        return 0
    if boxes_flow == 1:
        return CUT_ALONG
    if by_rows:
        return CUT_SECTIONS | CUT_IN_ROWS | CUT_ALONG
    # Any other gutter is in a table whose rows cannot be cut apart, which still reads best across.
    return CUT_SECTIONS | CUT_ALONG if is_prose or signs & IS_DRAWN_APART else CUT_SECTIONS


@lru_cache(maxsize=16)
def column_settings(boxes_flow: float) -> bytes:
    """Returns the thresholds and the rule's answers as a pc_column_settings."""
    return pack(
        f"18d3fIf{_SETS_OF_SIGNS}s0d",
        *(PROSE_FULL_LINES, FEWER_FULL_LINES, PROSE_LINES, ALIGNED_PROSE_LINES, MANY_PROSE_LINES),
        *(PROSE_WIDTH_RATIO, WIDE_PROSE_EMS, NARROW_CELL_EMS, ALIGNED_LINES),
        *(CROSSINGS_IN_COLUMNS, CROSSINGS_IN_ROWS, LEVEL_IN_ROWS, PARAGRAPH_LINES),
        *(SECTION_GAP_EMS, FURNITURE_GAP_EMS, FURNITURE_ITEMS, DEEPEST_CUT, MOST_WORK),
        *(NARROWEST_GUTTER, FULL_LINE_SHARE, FULL_LINE_EMS, FULL_LINE_WORDS, PARAGRAPH_STEP),
        bytes([choose_cuts(signs, boxes_flow) for signs in range(_SETS_OF_SIGNS)]),
    )


def prose_gutters(data: PageData, items: list[int]) -> list[Gutter]:
    """Returns the gutters among the items that have wide running text on a side, the tallest first."""
    return data.prose_gutters(items, column_settings(DEFAULT_PARAMS.boxes_flow), Gutter)
