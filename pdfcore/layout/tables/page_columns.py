"""Cuts a page beside its running text, so that a table in one column takes no lines from the next.

This is a recursive XY-cut by the gutter rule of `layout.columns`. Reading order cuts wherever two sides were drawn
apart. A table may be drawn column by column too, so here a cut also needs running text on one side.
"""

from pdfcore._native._objects import PageData
from pdfcore.layout.columns import (
    IS_DRAWN_APART,
    IS_DRAWN_BY_ROWS,
    IS_DRAWN_TOP_DOWN,
    IS_OFFSET_IN_OCR,
    Gutter,
    prose_gutters,
)

TALL_COLUMN = 30  # lines; running text of this height is no cell of a table
DEEPEST_CUT = 6  # more cuts within cuts leave parts too small for a table
FEWEST_SEGMENTS = 4  # of a table: two rows of two cells


def page_columns(data: PageData, segments: list[int], depth: int = 0) -> list[list[int]]:
    """Divides the segments into parts that no table spans. Parts too small to hold a table are left out."""
    gutters = list(filter(borders_prose, prose_gutters(data, segments)))
    if not gutters or depth == DEEPEST_CUT:
        return [segments]
    tallest = max(gutters, key=lambda gutter: (gutter.bottom - gutter.top, gutter.lines_before + gutter.lines_after))
    parts = data.split(segments, tallest.x, tallest.top, tallest.bottom)
    return [column for part in parts if len(part) >= FEWEST_SEGMENTS for column in page_columns(data, part, depth + 1)]


def borders_prose(gutter: Gutter) -> bool:
    """Whether a gutter is the edge of a column of running text, which no table crosses."""
    signs, is_between_prose = gutter.signs, gutter.wide_prose_sides == 2
    if signs & IS_OFFSET_IN_OCR:
        return True
    if signs & IS_DRAWN_BY_ROWS:
        return is_between_prose
    is_tall = min(gutter.lines_before, gutter.lines_after) >= TALL_COLUMN
    return bool(signs & IS_DRAWN_APART or (is_tall and (is_between_prose or signs & IS_DRAWN_TOP_DOWN)))
