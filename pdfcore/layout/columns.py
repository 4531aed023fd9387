"""Cuts a page into the columns that are read one after another.

A strip of white between texts may part two columns, or two cells of a row. Two things tell them apart: whether the
producer drew one side before the other, and whether both sides look like running text.
"""

from typing import NamedTuple

from pdfcore._native._objects import PageData
from pdfcore.limits import Deadline

NARROWEST_GUTTER = 0.6  # ems; less is a stretched space
# A line of running text nearly fills its column, with a few words or, in scripts without spaces, many characters.
FULL_LINE_SHARE, FULL_LINE_EMS, FULL_LINE_WORDS = 0.75, 10.0, 3
PROSE_FULL_LINES = 0.6  # of all lines; the rest are headings and the ends of paragraphs
PROSE_LINES = 3  # on each side; fewer may as well be a table with long cells
PROSE_WIDTH_RATIO = 2.0  # between neighbouring columns; labels beside their explanations differ more
NARROW_CELL_EMS = 6.0  # numbers, bullets and short labels belong to the line beside them
ALIGNED_LINES = 0.9  # of the shorter side, for it to be one cell of each row
CROSSINGS_IN_COLUMNS = 2  # the step to the next column, and one for a header or a float
LEVEL_CROSSINGS_IN_ROWS = 1 / 3  # of the lines; a producer that crosses so often draws row by row
# White across both columns ends them if it is this wide, or cuts off no more than a header or footer.
SECTION_GAP_EMS, FURNITURE_GAP_EMS, FURNITURE_ITEMS = 2.5, 1.2, 3
DEEPEST_CUT = 40  # real pages need under twenty cuts within cuts; this bounds the time on others

# How sure the evidence makes us that a gutter parts columns; `boxes_flow` says how sure is enough.
DRAWN_APART, BOTH_PROSE, UNCLEAR, CELLS = 0.9, 0.7, 0.3, 0.1

_GUTTER_SETTINGS = (NARROWEST_GUTTER, FULL_LINE_SHARE, FULL_LINE_EMS, FULL_LINE_WORDS)


class Gutter(NamedTuple):
    """See pc_gutter in csrc/kernel/layout.h."""

    x: float
    top: float
    bottom: float
    lines_before: int
    lines_after: int
    full_before: int
    full_after: int
    width_before: float
    width_after: float
    aligned: int
    crossings: int
    level_crossings: int


class Crosscut(NamedTuple):
    """See pc_crosscut in csrc/kernel/layout.h."""

    y: float
    gap: float
    above: int
    below: int
    returns: bool


def _is_drawn_by_rows(gutter: Gutter) -> bool:
    return gutter.level_crossings > LEVEL_CROSSINGS_IN_ROWS * min(gutter.lines_before, gutter.lines_after)


def _has_prose_on_both_sides(gutter: Gutter) -> bool:
    return (
        gutter.full_before >= max(PROSE_LINES, PROSE_FULL_LINES * gutter.lines_before)
        and gutter.full_after >= max(PROSE_LINES, PROSE_FULL_LINES * gutter.lines_after)
        and gutter.width_after < PROSE_WIDTH_RATIO * gutter.width_before < PROSE_WIDTH_RATIO**2 * gutter.width_after
    )


def _certainty(gutter: Gutter) -> float:
    if _is_drawn_by_rows(gutter):
        return BOTH_PROSE if _has_prose_on_both_sides(gutter) else CELLS
    is_aligned = gutter.aligned >= ALIGNED_LINES * min(gutter.lines_before, gutter.lines_after)
    if is_aligned and min(gutter.width_before, gutter.width_after) < NARROW_CELL_EMS:
        return UNCLEAR
    return DRAWN_APART


def _ends_columns(cut: Crosscut, by_rows: bool) -> bool:
    if cut.returns and not by_rows:
        return True
    is_edge = min(cut.above, cut.below) <= FURNITURE_ITEMS < max(cut.above, cut.below) / 2
    return cut.gap >= (FURNITURE_GAP_EMS if is_edge else SECTION_GAP_EMS)


def _cut(data: PageData, items: list[int], boxes_flow: float) -> list[list[int]] | None:
    """The parts that the tallest real gutter makes of the items, in reading order."""
    gutters = [g for g in data.gutters(items, _GUTTER_SETTINGS, Gutter) if _certainty(g) > 1 - boxes_flow]
    for gutter in sorted(gutters, key=lambda g: -g.lines_before - g.lines_after):
        if boxes_flow < 1:
            by_rows = _is_drawn_by_rows(gutter)
            crosscuts = data.crosscuts(items, gutter.x, gutter.top, gutter.bottom, Crosscut)
            if by_rows and _is_evenly_spaced(crosscuts):
                crosscuts = []
            if heights := tuple(cut.y for cut in crosscuts if _ends_columns(cut, by_rows)):
                return data.slice(items, heights)
            if gutter.crossings > CROSSINGS_IN_COLUMNS and not by_rows and not _has_prose_on_both_sides(gutter):
                continue  # a table whose rows cannot be cut apart still reads best across
        return data.split(items, gutter.x, gutter.top, gutter.bottom)
    return None


def _is_evenly_spaced(crosscuts: list[Crosscut]) -> bool:
    """Widely spaced lines are no sections."""
    gaps = [cut.gap for cut in crosscuts]
    return len(gaps) > 1 and max(gaps) < min(gaps) + FURNITURE_GAP_EMS / 2


def find_columns(data: PageData, items: list[int], boxes_flow: float, deadline: Deadline) -> list[list[int]]:
    """Divides items that run one way into parts that hold no columns, in reading order."""
    columns = []
    pending = [(items, 0)]
    while pending:
        part, depth = pending.pop()
        deadline.check()
        parts = _cut(data, part, boxes_flow) if len(part) > 2 and depth < DEEPEST_CUT else None
        if parts is None:
            columns.append(part)
        else:
            pending += [(smaller, depth + 1) for smaller in reversed(parts) if smaller]
    return columns
