"""Finds a page's columns by recursive XY-cut, and holds the one rule for whether a gutter parts columns.

A gutter is a vertical strip of white between texts. It may part two columns, or two cells of a row. The rule tells
them apart by whether each side is running text, and by whether the producer drew the sides row by row. Many OCR
engines list any page row by row, so in their text that order is no sign of a table, and the baselines decide.
"""

from typing import NamedTuple

from pdfcore._native._objects import PageData
from pdfcore.limits import Deadline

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

_GUTTER_SETTINGS = (NARROWEST_GUTTER, FULL_LINE_SHARE, FULL_LINE_EMS, FULL_LINE_WORDS, PARAGRAPH_STEP)

_Place = tuple[float, float, float]  # a gutter's x, top and bottom


class Gutter(NamedTuple):
    """The measurements of a gutter and of the text before and after it. See pc_gutter in csrc/kernel/layout.h."""

    x: float
    top: float
    bottom: float
    lines: int
    """Of the side that has fewer."""
    lines_before: int
    lines_after: int
    full_before: int
    full_after: int
    width_before: float
    width_after: float
    width_ratio: float
    """Between the mean widths of the two sides' full lines; at least 1."""
    aligned: int
    crossings: int
    level_crossings: int
    from_ocr: bool
    paragraphs_before: int
    paragraphs_after: int
    level_starts: int


def find_gutters(data: PageData, items: list[int], fewest_full_lines: int) -> list[Gutter]:
    """Measures the gutters among the items that have at least so many full lines on one side, the tallest first."""
    return data.gutters(items, _GUTTER_SETTINGS, fewest_full_lines, Gutter)


def _is_aligned(gutter: Gutter) -> bool:
    """Whether nearly every line of the shorter side has a neighbour across the gutter on its own baseline."""
    return gutter.aligned >= ALIGNED_LINES * gutter.lines


def _is_prose(gutter: Gutter, full: int, lines: int) -> bool:
    """Whether one side of a gutter, with so many full lines among its lines, is running text."""
    is_aligned = _is_aligned(gutter)
    if full < (ALIGNED_PROSE_LINES if is_aligned else PROSE_LINES):
        return False
    least_share = FEWER_FULL_LINES if gutter.from_ocr or is_drawn_apart(gutter) else PROSE_FULL_LINES
    return full / lines >= least_share or (full >= MANY_PROSE_LINES and not is_aligned)


def wide_prose_sides(gutter: Gutter) -> int:
    """Counts the sides that are running text, and too wide to be taken for wrapped cells."""
    before = gutter.width_before >= WIDE_PROSE_EMS and _is_prose(gutter, gutter.full_before, gutter.lines_before)
    after = gutter.width_after >= WIDE_PROSE_EMS and _is_prose(gutter, gutter.full_after, gutter.lines_after)
    return before + after


def is_drawn_apart(gutter: Gutter) -> bool:
    """Whether the producer drew one side and then the other."""
    return gutter.crossings <= CROSSINGS_IN_COLUMNS


def is_drawn_by_rows(gutter: Gutter) -> bool:
    """Whether the producer often went across the gutter along one baseline."""
    return gutter.level_crossings > CROSSINGS_IN_ROWS * gutter.lines


def is_drawn_top_down(gutter: Gutter) -> bool:
    """Whether the producer often went across the gutter, whether or not the baselines agree."""
    return gutter.crossings - CROSSINGS_IN_COLUMNS > CROSSINGS_IN_ROWS * gutter.lines


def is_offset_in_ocr(gutter: Gutter) -> bool:
    """Whether an OCR engine listed two texts together that are no rows of cells.

    One of them is running text, and their lines, or else the starts of their paragraphs, are not level.
    """
    if not gutter.from_ocr or is_drawn_apart(gutter) or not wide_prose_sides(gutter):
        return False
    if gutter.aligned < LEVEL_IN_ROWS * gutter.lines:
        return True
    before, after = gutter.paragraphs_before, gutter.paragraphs_after
    are_paragraphs = gutter.lines_before >= PARAGRAPH_LINES * before and gutter.lines_after >= PARAGRAPH_LINES * after
    return are_paragraphs and gutter.level_starts < LEVEL_IN_ROWS * max(before, after)


def _section_ends(data: PageData, items: list[int], place: _Place, by_rows: bool) -> tuple[float, ...]:
    """Returns the heights of the horizontal cuts: where the columns beside a gutter end, and others begin."""
    crosscuts = data.crosscuts(items, *place, 0 if by_rows else FURNITURE_GAP_EMS)
    if by_rows and len(gaps := [cut[1] for cut in crosscuts]) > 1 and max(gaps) < min(gaps) + FURNITURE_GAP_EMS / 2:
        return ()  # widely spaced lines are no sections
    heights = []
    for y, gap, above, below, returns in crosscuts:
        is_edge = above <= FURNITURE_ITEMS < below / 2 or below <= FURNITURE_ITEMS < above / 2
        if gap >= (FURNITURE_GAP_EMS if is_edge else SECTION_GAP_EMS) or (returns and not by_rows):
            heights.append(y)
    return tuple(heights)


def _cut(data: PageData, items: list[int], boxes_flow: float) -> list[list[int]] | None:
    """Cuts the items at the tallest gutter that parts columns, and returns the parts in reading order."""
    for gutter in data.gutters(items, _GUTTER_SETTINGS, 0, Gutter):
        is_prose = (
            gutter.width_ratio < PROSE_WIDTH_RATIO
            and _is_prose(gutter, gutter.full_before, gutter.lines_before)
            and _is_prose(gutter, gutter.full_after, gutter.lines_after)
        )
        by_rows = is_drawn_by_rows(gutter) or (is_prose and is_drawn_top_down(gutter))
        if gutter.from_ocr and is_offset_in_ocr(gutter):
            is_prose = by_rows = True  # it is cut like two texts that were drawn row by row
        if by_rows:
            certainty = BOTH_PROSE if is_prose else CELLS
        elif _is_aligned(gutter) and min(gutter.width_before, gutter.width_after) < NARROW_CELL_EMS:
            certainty = UNCLEAR
        else:
            certainty = DRAWN_APART
        if certainty <= 1 - boxes_flow:
            continue
        if data.work > MOST_WORK:
            break
        place = gutter[:3]
        if boxes_flow < 1 and (heights := _section_ends(data, items, place, by_rows)):
            return data.slice(items, heights)
        # Any other gutter is in a table whose rows cannot be cut apart, which still reads best across.
        if boxes_flow == 1 or by_rows or is_prose or is_drawn_apart(gutter):
            return data.split(items, *place)
    return None


def find_columns(data: PageData, items: list[int], boxes_flow: float, deadline: Deadline) -> list[list[int]]:
    """Divides items of one text direction into single columns, in reading order, by recursive XY-cut."""
    columns = []
    pending = [(items, 0)]
    while pending:
        part, depth = pending.pop()
        deadline.check()
        parts = (
            _cut(data, part, boxes_flow) if len(part) > 2 and depth < DEEPEST_CUT and data.work < MOST_WORK else None
        )
        if parts is None:
            columns.append(part)
        else:
            pending += [(smaller, depth + 1) for smaller in reversed(parts) if smaller]
    return columns
