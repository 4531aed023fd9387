"""Finds the lines that stand apart from the text at the edges of a page. They may be headers or footers."""

from struct import pack
from typing import NamedTuple

from pdfcore._native._objects import PageData, margin_lines
from pdfcore.layout.blocks.builders import Column, Side
from pdfcore.layout.lines import CROSS_COLUMN_SHIFT, Line, page_extent

MARGIN_SHARE = 0.2  # share of the page's height that is searched at each edge; small type areas leave this much
TURNED_SHARE = 0.09  # the same for turned text; further in, it would find the labels of a chart's axes
MOST_LINES = 3  # at one edge
APART_EMS = 1.65  # the least step from a margin line to the text, whose own lines are closer
WIDEST_LEADING = 2.6  # ems between baselines: double spacing
SAME_STEP = 0.1  # ems by which the steps inside a paragraph may differ
NARROWEST_PROSE, RAGGED_EMS = 14.0, 6.0  # ems: the least width of a full line, and the most that a long word leaves

# A line is not apart if it and the next two are evenly spaced, as in a manuscript, and a sentence runs through them.
_SPACED_PROSE = (WIDEST_LEADING, SAME_STEP, NARROWEST_PROSE, RAGGED_EMS)
_SETTINGS = pack("7d", MOST_LINES, CROSS_COLUMN_SHIFT, APART_EMS, *_SPACED_PROSE)


class MarginLine(NamedTuple):
    """The lines of all columns that share one baseline near an edge of the page.

    The side is that of the upright text, so the header of turned text lies along a side of the page.
    """

    side: Side
    angle: int
    distance: float  # the distance of its baseline from that edge
    parts: tuple[Line, ...]
    text: str
    pattern: str  # the text with each number replaced by 0
    is_apart: bool  # whether a gap separates it from the next line inwards
    outer_numbers: tuple[int, ...]  # those that start or end a part


def shown_lines(columns: list[Column], angle: int) -> list[Line]:
    """Returns the visible lines that run at `angle`."""
    lines: list[Line] = []
    for column in columns:
        if column.angle == angle and not column.hidden:
            lines += column.lines
    return lines


def find_margin_lines(data: PageData, columns: list[Column], main_angle: int) -> list[list[MarginLine]]:
    """Returns the margin lines of each edge that has any, from the edge inwards.

    An edge's list ends at the last gap that separates its lines from the running text.
    """
    found: list[list[MarginLine]] = []
    angles = set()
    for _, _, angle, _, _ in columns:
        if angle == main_angle or not angle % 90:
            angles.add(angle)
    for angle in angles:
        top, bottom = page_extent(data, angle)
        margin = (MARGIN_SHARE if angle == main_angle else TURNED_SHARE) * (bottom - top)
        found += margin_lines(columns, angle, top, bottom, margin, "header", "footer", _SETTINGS, MarginLine)
    return found
