"""Finds the lines that stand apart from the text at the edges of a page. They may be headers or footers."""

import re
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from pdfcore._native._objects import PageData
from pdfcore.layout.blocks.builders import Column, Side
from pdfcore.layout.lines import ARTIFACT, CROSS_COLUMN_SHIFT, DISPLAY, FLOAT, Line, group_lines, page_extent
from pdfcore.layout.patterns import DIGITS

MARGIN_SHARE = 0.2  # share of the page's height that is searched at each edge; small type areas leave this much
TURNED_SHARE = 0.09  # the same for turned text; further in, it would find the labels of a chart's axes
MOST_LINES = 3  # at one edge
APART_EMS = 1.65  # the least step from a margin line to the text, whose own lines are closer
WIDEST_LEADING = 2.6  # ems between baselines: double spacing
SAME_STEP = 0.1  # ems by which the steps inside a paragraph may differ
NARROWEST_PROSE, RAGGED_EMS = 14.0, 6.0  # ems: the least width of a full line, and the most that a long word leaves

_SPACED_NUMBER = re.compile(r"\d(?: \d){1,2}")


class MarginLine(NamedTuple):
    """The lines of all columns that share one baseline near an edge of the page.

    The side is that of the upright text, so the header of turned text lies along a side of the page.
    """

    side: Side
    angle: int
    distance: float  # the distance of its baseline from that edge
    parts: list[Line]
    text: str
    pattern: str
    is_apart: bool  # whether a gap separates it from the next line inwards


def pattern(text: str) -> str:
    """Returns the text with each number replaced by 0, so that "Page 3" and "Page 4" compare equal."""
    return DIGITS.sub("0", text)


def shown_lines(columns: list[Column], angle: int) -> list[Line]:
    """Returns the visible lines that run at `angle`."""
    lines: list[Line] = []
    for column in columns:
        if column.angle == angle and not column.hidden:
            lines += column.lines
    return lines


def _is_spaced_prose(lines: list[Line]) -> bool:
    """Tells whether three lines are evenly spaced, as in a manuscript, and a sentence runs through the outer two."""
    if len(lines) < 3:
        return False
    outer, middle, inner = lines
    size, step = outer.size, abs(middle.baseline - outer.baseline)
    if step > WIDEST_LEADING * size or abs(abs(inner.baseline - middle.baseline) - step) > SAME_STEP * size:
        return False
    if outer.gap or (outer.font, size) != (middle.font, middle.size) or outer.flags & ARTIFACT:
        return False
    upper, lower = (outer, middle) if outer.baseline < middle.baseline else (middle, outer)
    is_full = upper.right - upper.left > NARROWEST_PROSE * size and upper.right > lower.right - RAGGED_EMS * size
    last = upper.text[-1:]
    runs_on = lower.text[:1].islower() or last == "," or (last.isalpha() and not last.isupper())
    return is_full and runs_on and lower.left < upper.left + size


def _lines_from(side: Side, angle: int, lines: list[Line], edge: float, margin: float) -> list[MarginLine]:
    """Returns the margin lines at one edge. `lines` are sorted from that edge inwards."""
    found: list[MarginLine] = []
    groups: list[tuple[list[Line], bool]] = []
    grouped = group_lines(lines, CROSS_COLUMN_SHIFT)
    end = 0
    for _ in range(MOST_LINES):
        if end == len(lines) or abs((first := lines[end]).baseline - edge) > margin or first.flags & (FLOAT | DISPLAY):
            break
        parts = next(grouped)
        if len(parts) > 1 and any([part.flags & FLOAT for part in parts]):
            parts = list(takewhile(lambda part: not part.flags & FLOAT, parts))  # the float then ends the loop
        end += len(parts)
        inner = lines[end] if end < len(lines) else None
        is_apart = not inner or abs(inner.baseline - first.baseline) > APART_EMS * min(first.size, inner.size)
        groups.append((parts, is_apart and not (len(parts) == 1 and _is_spaced_prose(lines[end - 1 : end + 2]))))
    while groups and not groups[-1][1]:
        groups.pop()
    for parts, is_apart in groups:
        text = " ".join([part.text for part in parts]) if len(parts) > 1 else parts[0].text
        if text[1:2] == " " and _SPACED_NUMBER.fullmatch(text):
            text = text.replace(" ", "")
        found.append(MarginLine(side, angle, abs(parts[0].baseline - edge), parts, text, pattern(text), is_apart))
    return found


def find_margin_lines(data: PageData, columns: list[Column], main_angle: int) -> list[list[MarginLine]]:
    """Returns the margin lines of each edge that has any, from the edge inwards.

    An edge's list ends at the last gap that separates its lines from the running text.
    """
    found = []
    for angle in {column.angle for column in columns if column.angle == main_angle or not column.angle % 90}:
        lines = shown_lines(columns, angle)
        if len(columns) > 1:
            lines.sort(key=attrgetter("baseline"))
        top, bottom = page_extent(data, angle)
        margin = (MARGIN_SHARE if angle == main_angle else TURNED_SHARE) * (bottom - top)
        for at_edge in (
            _lines_from("header", angle, lines, top, margin),
            _lines_from("footer", angle, lines[::-1], bottom, margin),
        ):
            if at_edge:
                found.append(at_edge)
    return found
