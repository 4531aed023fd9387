"""Cuts a page beside its running text, so that a table in one column takes no lines from the next.

This is a recursive XY-cut by the gutter rule of `layout.columns`. Reading order cuts wherever two sides were drawn
apart. A table may be drawn column by column too, so here a cut also needs running text on one side.
"""

from pdfcore._native._objects import PageData
from pdfcore.layout.columns import (
    PROSE_LINES,
    Gutter,
    find_gutters,
    is_drawn_apart,
    is_drawn_by_rows,
    is_drawn_top_down,
    is_offset_in_ocr,
    wide_prose_sides,
)

TALL_COLUMN = 30  # lines; running text of this height is no cell of a table
DEEPEST_CUT = 6  # more cuts within cuts leave parts too small for a table
FEWEST_SEGMENTS = 4  # of a table: two rows of two cells


def page_columns(data: PageData, segments: list[int], depth: int = 0) -> list[list[int]]:
    """Divides the segments into parts that no table spans. Parts too small to hold a table are left out."""
    gutters = list(filter(borders_prose, find_gutters(data, segments, PROSE_LINES)))
    if not gutters or depth == DEEPEST_CUT:
        return [segments]
    tallest = max(gutters, key=lambda gutter: (gutter.bottom - gutter.top, gutter.lines_before + gutter.lines_after))
    parts = data.split(segments, tallest.x, tallest.top, tallest.bottom)
    return [column for part in parts if len(part) >= FEWEST_SEGMENTS for column in page_columns(data, part, depth + 1)]


def borders_prose(gutter: Gutter) -> bool:
    """Whether a gutter is the edge of a column of running text, which no table crosses."""
    if not (sides := wide_prose_sides(gutter)):
        return False
    if is_offset_in_ocr(gutter):
        return True
    if is_drawn_by_rows(gutter):
        return sides == 2
    return is_drawn_apart(gutter) or (gutter.lines >= TALL_COLUMN and (sides == 2 or is_drawn_top_down(gutter)))
