"""The lines that stand apart from the text at the found of a page."""

import re
from collections.abc import Iterator
from operator import attrgetter
from typing import Literal, NamedTuple

from pdfcore._native._objects import PageData
from pdfcore.layout.blocks.builders import FLOAT, Column, Line

Side = Literal["header", "footer"]

MARGIN_SHARE = 0.2  # of the page's height, within which furniture is looked for; small type areas leave this much
TURNED_SHARE = 0.09  # the same for turned text; further in are the labels of axes
MOST_LINES = 3  # at one edge
APART_EMS = 1.65  # between baselines, from the text; its own lines are closer

DIGITS = re.compile(r"\d{1,9}")
_SPACED_NUMBER = re.compile(r"\d(?: \d){1,2}")


class MarginLine(NamedTuple):
    """The lines on one baseline near an edge. The top of turned text is a side of the page."""

    side: Side
    angle: int
    distance: float  # from that edge
    parts: list[Line]
    text: str
    pattern: str
    is_apart: bool  # from the next line inwards


def pattern(text: str) -> str:
    """The text but for the values of its numbers."""
    return DIGITS.sub("0", text)


def extent(data: PageData, angle: int) -> tuple[float, float]:
    """The top and bottom of the page, turned as the lines at this angle are."""
    width, height = data.width, data.height
    return {90: (-width, 0.0), 180: (-height, 0.0), 270: (0.0, width)}.get(angle, (0.0, height))


def shown_lines(columns: list[Column], angle: int) -> list[Line]:
    lines: list[Line] = []
    for column in columns:
        if column.angle == angle and not column.hidden:
            lines += column.lines
    return lines


def _lines_from(side: Side, angle: int, lines: list[Line], edge: float, margin: float) -> Iterator[MarginLine]:
    """`lines` are sorted from the edge inwards."""
    first = count = 0
    spans = []
    for _ in range(MOST_LINES):
        if first == len(lines) or abs((line := lines[first]).baseline - edge) > margin or line.flags & FLOAT:
            break
        end = first + 1
        while (
            end < len(lines)
            and abs(lines[end].baseline - line.baseline) < line.size / 2
            and not lines[end].flags & FLOAT
        ):
            end += 1
        is_apart = end == len(lines) or abs(lines[end].baseline - line.baseline) > APART_EMS * min(
            line.size, lines[end].size
        )
        spans.append((first, end, is_apart))
        count = len(spans) if is_apart else count
        first = end
    for first, end, is_apart in spans[:count]:
        line, own = lines[first], lines[first:end]
        text = " ".join([line.text for line in own]) if len(own) > 1 else line.text
        if text[1:2] == " " and _SPACED_NUMBER.fullmatch(text):
            text = text.replace(" ", "")
        yield MarginLine(side, angle, abs(line.baseline - edge), own, text, pattern(text), is_apart)


def find_margin_lines(data: PageData, columns: list[Column], main_angle: int) -> list[list[MarginLine]]:
    """For each edge that has any: from there inwards, as far as a gap parts them from the text."""
    found = []
    for angle in {column.angle for column in columns if column.angle == main_angle or not column.angle % 90}:
        lines = shown_lines(columns, angle)
        if len(columns) > 1:
            lines.sort(key=attrgetter("baseline"))
        top, bottom = extent(data, angle)
        margin = (MARGIN_SHARE if angle == main_angle else TURNED_SHARE) * (bottom - top)
        for at_edge in (
            list(_lines_from("header", angle, lines, top, margin)),
            list(_lines_from("footer", angle, lines[::-1], bottom, margin)),
        ):
            if at_edge:
                found.append(at_edge)
    return found
