"""Paths as they were drawn, with their segments, dashes and opacity."""

from dataclasses import dataclass
from typing import Literal

from pdfcore._native._objects import PageData
from pdfcore._native.content import PaintedPath, SegmentKind
from pdfcore.geometry import BBox, Color, Point
from pdfcore.limits import Deadline

Cap = Literal["butt", "round", "square"]
Join = Literal["miter", "round", "bevel"]

_CAPS: tuple[Cap, ...] = "butt", "round", "square"
_JOINS: tuple[Join, ...] = "miter", "round", "bevel"


@dataclass(frozen=True, slots=True)
class PathSegment:
    """One step of a path."""

    kind: SegmentKind
    points: tuple[Point, ...]
    """The end of a ``move`` or a ``line``; the two control points and the end of a ``curve``; the four corners of a
    ``rect``; none for ``close``."""


@dataclass(frozen=True, slots=True)
class Shape:
    """A path that one operator stroked, filled, or both. Lengths are in points."""

    order: int
    """Counts the paths that the page paints, from 0. A later one lies over an earlier one."""
    bbox: BBox
    """Around its points, without the width of its stroke."""
    segments: tuple[PathSegment, ...]
    line_width: float
    stroke_color: Color | None
    """``None`` if it is not stroked, or with a pattern."""
    fill_color: Color | None
    stroke_opacity: float
    """From 0 to 1; 0 if it is not stroked."""
    fill_opacity: float
    dashes: tuple[float, ...]
    """The lengths of dashes and gaps, in turn; empty for a solid line."""
    dash_phase: float
    line_cap: Cap
    line_join: Join
    stroked: bool
    filled: bool
    even_odd: bool
    """Whether it is filled by the even-odd rule, and not by the winding number."""


def list_shapes(data: PageData, deadline: Deadline) -> list[Shape]:
    """The shapes of a page that was read with its paths."""
    return [
        Shape(
            path.order,
            path.bbox,
            tuple([PathSegment(*segment) for segment in path.segments]),
            *path[3:10],
            _CAPS[path.cap],
            _JOINS[path.join],
            *path[12:],
        )
        for path in deadline.watching(data.paths(PaintedPath))
    ]
